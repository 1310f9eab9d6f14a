# The build tree has the layout of an installation: bin/clstress finds its helpers in
# ../libexec/clstress.
set(CLSTRESS_HELPER_DIR ${PROJECT_BINARY_DIR}/libexec/clstress)

# Sets VARIABLE to every .cpp in the folders that follow.
function(clstress_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Makes NAME own a precompiled header, which later targets of this folder and those under it share.
function(clstress_precompile name)
  cmake_parse_arguments(ARG "" "" "HEADERS;LIBRARIES" ${ARGN})
  add_library(${name} OBJECT ${PROJECT_SOURCE_DIR}/cmake/precompiled.cpp)
  target_link_libraries(${name} PRIVATE fmt::fmt ${ARG_LIBRARIES})
  file(STRINGS ${PROJECT_SOURCE_DIR}/cmake/precompiled.cpp headers REGEX "^#include")
  list(TRANSFORM headers REPLACE "#include " "")
  target_precompile_headers(${name} PRIVATE ${headers} ${ARG_HEADERS})
  set(CLSTRESS_PRECOMPILED ${name} PARENT_SCOPE)
endfunction()

function(clstress_use_precompiled target)
  target_precompile_headers(${target} REUSE_FROM ${CLSTRESS_PRECOMPILED})
endfunction()

# clstress_library(NAME [FOLDERS folder...] [PUBLIC library...] [PRIVATE library...])
function(clstress_library name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;PUBLIC;PRIVATE" ${ARGN})
  if(NOT ARG_FOLDERS)
    set(ARG_FOLDERS .)
  endif()
  clstress_sources(sources ${ARG_FOLDERS})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  clstress_use_precompiled(${name})
endfunction()

# clstress_helper(NAME FOLDER library...): a program that clstress starts.
function(clstress_helper name folder)
  clstress_sources(sources ${folder})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
  clstress_use_precompiled(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CLSTRESS_HELPER_DIR})
  install(TARGETS ${name} RUNTIME DESTINATION libexec/clstress)
endfunction()

# clstress_embed(TARGET FUNCTION BASE file...): adds to TARGET the function
#   std::span<const clstress::EmbeddedFile> clstress::embedded::FUNCTION()
# which lists the files, named relative to BASE.
function(clstress_embed target function base)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} -DBASE=${base}
            "-DFILES=${ARGN}" -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMENT "Embedding ${function}"
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
