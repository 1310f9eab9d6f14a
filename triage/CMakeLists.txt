clstress_library(examiner FOLDERS . oracles oracles/evaluator PUBLIC watchdog mutators)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
