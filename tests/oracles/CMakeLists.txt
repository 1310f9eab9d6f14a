clstress_tests(oracles_tests triage)
add_dependencies(oracles_tests clstress field_icd)
