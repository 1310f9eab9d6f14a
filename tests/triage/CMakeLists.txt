clstress_tests(triage_tests triage workarounds)
add_dependencies(triage_tests clstress-parser clstress-worker fake_icd)
