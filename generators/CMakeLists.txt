clstress_library(generators FOLDERS . random sweep PUBLIC language)
