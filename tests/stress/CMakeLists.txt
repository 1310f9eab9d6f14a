clstress_tests(stress_tests stress reports)
add_dependencies(stress_tests clstress field_icd)
