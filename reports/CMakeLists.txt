clstress_library(reports PUBLIC core)
