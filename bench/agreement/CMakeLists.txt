clstress_benchmark(compare_sweep generators reference watchdog)
add_dependencies(compare_sweep clstress-parser clstress-worker)
