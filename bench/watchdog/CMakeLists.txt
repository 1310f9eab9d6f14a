find_package(OpenCL REQUIRED)

clstress_benchmark(watchdog_costs watchdog)
add_executable(bare_builds EXCLUDE_FROM_ALL bare_builds.c)
target_link_libraries(bare_builds PRIVATE OpenCL::OpenCL)
set_target_properties(bare_builds PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
add_dependencies(watchdog_costs bare_builds clstress-worker fake_icd)
