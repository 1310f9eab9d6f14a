find_package(GTest REQUIRED)
include(GoogleTest)

# Tests spend their time in drivers, so optimising them would only slow the build.
add_compile_options(-O0)
clstress_precompile(precompiled_tests HEADERS <gmock/gmock.h> LIBRARIES GTest::gmock)

clstress_library(test_support FOLDERS support PUBLIC core GTest::gmock GTest::gtest)
target_compile_definitions(test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# clstress_tests(NAME library...): the program build/tests/NAME, from this folder's .cpp files.
function(clstress_tests name)
  clstress_sources(sources .)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support GTest::gtest_main ${ARGN})
  clstress_use_precompiled(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
