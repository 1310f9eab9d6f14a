add_library(subtraction_layer MODULE layer/subtraction_layer.cpp)
set_target_properties(subtraction_layer PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

clstress_tests(spirv_tests reference)
add_dependencies(spirv_tests clstress fake_icd subtraction_layer)
