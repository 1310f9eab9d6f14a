clstress_tests(cli_tests fuzzer)
add_dependencies(cli_tests clstress fake_icd fake_icd_rebuilt field_icd)
