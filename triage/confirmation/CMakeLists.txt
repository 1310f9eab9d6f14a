clstress_library(confirmation PUBLIC examiner store)
