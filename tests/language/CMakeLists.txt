clstress_tests(language_tests language seeds)
add_dependencies(language_tests clstress-parser)
