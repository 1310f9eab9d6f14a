clstress_library(capture PUBLIC core PRIVATE language watchdog)

# Plain C on libc alone, since it is loaded into other people's applications.
add_library(clstress-capture MODULE layer/connection.c layer/launches.c layer/layer.c
  layer/memory.c layer/object_calls.c layer/objects.c)
target_include_directories(clstress-capture PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(clstress-capture PRIVATE _GNU_SOURCE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(clstress-capture PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
# Other layers export the same names, so ours must call its own functions.
target_link_options(clstress-capture PRIVATE LINKER:-Bsymbolic)
set_target_properties(clstress-capture PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CLSTRESS_HELPER_DIR} C_VISIBILITY_PRESET hidden INSTALL_RPATH "")
install(TARGETS clstress-capture LIBRARY DESTINATION libexec/clstress)
