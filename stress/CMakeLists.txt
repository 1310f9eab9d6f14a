clstress_library(stress PUBLIC oracles)
