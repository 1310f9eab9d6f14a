clstress_library(reference PUBLIC language)
