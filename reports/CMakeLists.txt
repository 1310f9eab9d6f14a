clstress_library(reports PUBLIC core)

file(GLOB templates CONFIGURE_DEPENDS templates/*)
clstress_embed(reports templates ${CMAKE_CURRENT_SOURCE_DIR}/templates ${templates})
# dtl 1.20 has an ill-formed member that nothing calls, which Clang 19 refuses if it reads it.
target_compile_options(reports PRIVATE
  "$<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20>")
