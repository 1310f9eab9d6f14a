find_package(OpenCL REQUIRED)
find_library(DW_LIBRARY dw REQUIRED)
find_library(ELF_LIBRARY elf REQUIRED)
find_library(ZYDIS_LIBRARY Zydis REQUIRED)

clstress_library(watchdog FOLDERS . breakpoints discovery supervision tracing PUBLIC core
                 PRIVATE ${DW_LIBRARY} ${ELF_LIBRARY} ${ZYDIS_LIBRARY} Threads::Threads)

clstress_helper(clstress-worker worker watchdog OpenCL::OpenCL ${CMAKE_DL_LIBS})
# A libstdc++ or a library path of ours would choose the driver's libstdc++ for it, and a driver
# that brings a newer one crashes on the system's.
target_link_options(clstress-worker PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(clstress-worker PROPERTIES SKIP_BUILD_RPATH ON INSTALL_RPATH "")
# In a unity build the worker would otherwise take the whole library for the sake of these files.
set_source_files_properties(fork_request.cpp protocol.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
