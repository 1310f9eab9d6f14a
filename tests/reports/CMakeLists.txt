clstress_tests(reports_tests reports watchdog language)
add_dependencies(reports_tests clstress-parser clstress-worker fake_icd)
