clstress_benchmark(reduce_rig examiner passes)
