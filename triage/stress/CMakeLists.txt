clstress_library(stress PUBLIC examiner)
