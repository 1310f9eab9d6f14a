clstress_tests(core_tests)
