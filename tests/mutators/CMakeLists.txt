clstress_tests(mutator_tests mutators)
add_dependencies(mutator_tests clstress clstress-parser)
