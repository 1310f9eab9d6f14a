clstress_tests(reference_tests oracles)
add_dependencies(reference_tests clstress-parser)
add_subdirectory(math)
