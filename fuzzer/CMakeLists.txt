find_library(LIBFUZZER_LIBRARY NAMES clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}
             HINTS ${CLSTRESS_CLANG_RESOURCES}/lib/linux REQUIRED)

clstress_library(fuzzer PUBLIC generators mutators triage
                 PRIVATE ${LIBFUZZER_LIBRARY})
