clstress_library(regression_tests PUBLIC language PRIVATE reference reports)
