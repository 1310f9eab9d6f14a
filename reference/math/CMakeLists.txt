find_library(MPFR_LIBRARY mpfr REQUIRED)
clstress_library(reference_math PUBLIC language PRIVATE ${MPFR_LIBRARY})
