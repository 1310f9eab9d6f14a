clstress_tests(generators_tests fuzzer generators reference)
add_dependencies(generators_tests clstress-parser clstress-worker)
