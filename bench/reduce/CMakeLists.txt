clstress_benchmark(reduce_tool oracles passes)
