clstress_library(reports PUBLIC core)

file(GLOB templates CONFIGURE_DEPENDS templates/*)
clstress_embed(reports templates ${CMAKE_CURRENT_SOURCE_DIR}/templates ${templates})
