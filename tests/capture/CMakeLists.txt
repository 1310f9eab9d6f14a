find_package(OpenCL REQUIRED)

add_executable(sample_application application/main.c)
target_link_libraries(sample_application PRIVATE OpenCL::OpenCL Threads::Threads)
set_target_properties(sample_application PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

clstress_tests(capture_tests capture ${CMAKE_DL_LIBS})
add_dependencies(capture_tests clstress fake_icd sample_application)
