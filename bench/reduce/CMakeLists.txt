clstress_benchmark(reduce_rig oracles passes)
