clstress_library(generators PUBLIC language)
