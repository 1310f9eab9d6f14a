clstress_library(campaign PUBLIC fuzzer stress PRIVATE reports)
