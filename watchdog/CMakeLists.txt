find_package(OpenCL REQUIRED)
find_library(DW_LIBRARY dw REQUIRED)
find_library(ELF_LIBRARY elf REQUIRED)

clstress_library(watchdog FOLDERS . discovery supervision tracing PUBLIC core
                 PRIVATE ${DW_LIBRARY} ${ELF_LIBRARY} Threads::Threads)

clstress_helper(clstress-worker worker watchdog OpenCL::OpenCL ${CMAKE_DL_LIBS})
# A library path of ours would choose the driver's libstdc++ for it.
set_target_properties(clstress-worker PROPERTIES SKIP_BUILD_RPATH ON INSTALL_RPATH "")
