clstress_library(store PUBLIC core signatures)
