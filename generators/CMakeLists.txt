clstress_library(generators FOLDERS . sweep PUBLIC language)
