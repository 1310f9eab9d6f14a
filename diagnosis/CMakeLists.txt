clstress_library(diagnosis PUBLIC oracles)
