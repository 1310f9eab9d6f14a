clstress_library(explanation PUBLIC examiner PRIVATE remedies)
