clstress_library(mutators PUBLIC language)

# A family is a folder with a table.cpp. Its many short files are built as one unit.
file(GLOB tables CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/families families/*/table.cpp)
foreach(table IN LISTS tables)
  cmake_path(GET table PARENT_PATH folder)
  string(REPLACE _ - name ${folder})
  string(APPEND rows "FAMILY(${folder}, \"${name}\")\n")
  clstress_library(family_${folder} FOLDERS families/${folder} PRIVATE mutators)
  set_target_properties(family_${folder} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(mutators PRIVATE family_${folder})
endforeach()
file(CONFIGURE OUTPUT generated/families.inc CONTENT "${rows}")
target_include_directories(mutators PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
