clstress_library(seeds PUBLIC language)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *.cl *.clcpp *.json)
clstress_embed(seeds seeds ${CMAKE_CURRENT_SOURCE_DIR} ${kernels})
