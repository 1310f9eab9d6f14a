clstress_tests(mutators_tests mutators seeds reference)
add_dependencies(mutators_tests clstress)
