find_package(OpenCL REQUIRED)
find_library(DW_LIBRARY dw REQUIRED)
find_library(ELF_LIBRARY elf REQUIRED)
find_library(ZYDIS_LIBRARY Zydis REQUIRED)

clstress_library(watchdog FOLDERS . breakpoints discovery supervision tracing PUBLIC core
                 PRIVATE ${DW_LIBRARY} ${ELF_LIBRARY} ${ZYDIS_LIBRARY} Threads::Threads)

clstress_helper(clstress-worker worker core OpenCL::OpenCL ${CMAKE_DL_LIBS})
# From the watchdog's archive, a linker may take much more than these, and spdlog with it.
target_sources(clstress-worker PRIVATE fork_request.cpp protocol.cpp)
# A libstdc++ or a library path of ours would choose the driver's libstdc++ for it, and a driver
# that brings a newer one crashes on the system's.
target_link_options(clstress-worker PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(clstress-worker PROPERTIES SKIP_BUILD_RPATH ON INSTALL_RPATH "")
# These are in two targets, whose file-local names they must not meet.
set_source_files_properties(fork_request.cpp protocol.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
