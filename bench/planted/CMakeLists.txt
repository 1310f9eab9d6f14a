add_library(planting_layer MODULE EXCLUDE_FROM_ALL planting_layer.cpp)
set_target_properties(planting_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
add_dependencies(benchmarks planting_layer)
# A driver may need a newer libstdc++ than the system's, so the layer must not load that first.
target_link_options(planting_layer PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
