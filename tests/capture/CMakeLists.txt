find_package(OpenCL REQUIRED)

add_executable(sample_application application/main.c)
add_executable(launching_application application/launching.c)
foreach(application sample_application launching_application)
  target_link_libraries(${application} PRIVATE OpenCL::OpenCL Threads::Threads)
  set_target_properties(${application} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()

clstress_tests(capture_tests capture ${CMAKE_DL_LIBS})
add_dependencies(capture_tests clstress fake_icd launching_application planting_layer
  sample_application)
