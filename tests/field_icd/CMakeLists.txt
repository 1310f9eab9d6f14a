clstress_sources(sources .)
add_library(field_icd MODULE ${sources})
target_include_directories(field_icd PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(field_icd PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(field_icd PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests CXX_VISIBILITY_PRESET hidden)
