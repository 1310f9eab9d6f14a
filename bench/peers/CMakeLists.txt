clstress_benchmark(peer_loop seeds triage ${LIBFUZZER_LIBRARY})
