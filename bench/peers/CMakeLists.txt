clstress_benchmark(peer_loop confirmation ${LIBFUZZER_LIBRARY})
