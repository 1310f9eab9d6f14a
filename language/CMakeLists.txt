clstress_library(language PUBLIC core)
add_subdirectory(frontend)
