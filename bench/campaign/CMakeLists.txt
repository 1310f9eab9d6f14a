clstress_benchmark(case_loop language watchdog)
