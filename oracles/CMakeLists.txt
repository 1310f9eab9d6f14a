clstress_library(oracles PUBLIC reference signatures watchdog PRIVATE mutators)
