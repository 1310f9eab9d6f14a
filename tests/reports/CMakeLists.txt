clstress_tests(reports_tests reports watchdog syntax)
add_dependencies(reports_tests clstress-parser clstress-worker fake_icd)
