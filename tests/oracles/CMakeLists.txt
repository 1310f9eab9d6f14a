clstress_tests(oracle_tests confirmation reports)
add_dependencies(oracle_tests clstress clstress-parser clstress-worker field_icd)
