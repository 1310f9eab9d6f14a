clstress_library(fuzzer PUBLIC generators mutators triage PRIVATE ${CLSTRESS_LIBFUZZER})
