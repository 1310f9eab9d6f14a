clstress_tests(reducer_tests reducer mutators passes)
add_dependencies(reducer_tests clstress fake_icd field_icd)
