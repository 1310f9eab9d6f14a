clstress_tests(store_tests store)
