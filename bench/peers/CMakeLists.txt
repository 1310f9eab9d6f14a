clstress_benchmark(peer_loop seeds triage ${CLSTRESS_LIBFUZZER})
