find_package(OpenCL REQUIRED)

clstress_library(watchdog FOLDERS . discovery PUBLIC core)

clstress_helper(clstress-worker worker watchdog OpenCL::OpenCL ${CMAKE_DL_LIBS})
# A library path of ours would choose the driver's libstdc++ for it.
set_target_properties(clstress-worker PROPERTIES SKIP_BUILD_RPATH ON INSTALL_RPATH "")
