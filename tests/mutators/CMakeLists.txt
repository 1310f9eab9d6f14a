clstress_tests(mutators_tests mutators seeds)
add_dependencies(mutators_tests clstress)
