clstress_tests(fuzzer_tests fuzzer seeds)
add_dependencies(fuzzer_tests clstress-parser)
