clstress_library(signatures PUBLIC language)
