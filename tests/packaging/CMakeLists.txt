clstress_tests(packaging_tests)
add_dependencies(packaging_tests installables)

# The packages hold the same files. Compressing them takes minutes, so scripts/package tries those.
add_test(NAME Installation.RunsMovedAndNotAsRoot
         COMMAND ${PROJECT_SOURCE_DIR}/scripts/try-package ${PROJECT_BINARY_DIR})
