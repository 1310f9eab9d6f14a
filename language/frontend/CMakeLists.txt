# Clang is linked from its static archives, so that an installed copy needs no LLVM.
find_program(LLVM_CONFIG NAMES llvm-config-19 llvm-config REQUIRED)
function(llvm_config variable)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE output
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(output UNIX_COMMAND "${output}")
  set(${variable} ${output} PARENT_SCOPE)
endfunction()
llvm_config(llvm_version --version)
if(NOT llvm_version MATCHES "^19\\.")
  message(FATAL_ERROR "${LLVM_CONFIG} is LLVM ${llvm_version}; install LLVM and Clang 19, or set LLVM_CONFIG")
endif()
llvm_config(llvm_includes --includedir)
llvm_config(llvm_libraries --libdir)
llvm_config(llvm_archives --link-static --libfiles
            frontendopenmp frontenddriver frontendhlsl option profiledata windowsdriver)
set(CLSTRESS_CLANG_RESOURCES ${llvm_libraries}/clang/19 CACHE PATH "Clang's resource folder")

set(clang_archives Tooling Format ToolingInclusions ToolingCore Rewrite Frontend Driver Parse
                   Serialization Sema APINotes Analysis Edit ASTMatchers AST Lex Support Basic)
list(TRANSFORM clang_archives REPLACE "(.+)" "${llvm_libraries}/libclang\\1.a")

clstress_helper(clstress-parser . language ${clang_archives} ${llvm_archives} z zstd)
target_include_directories(clstress-parser SYSTEM PRIVATE ${llvm_includes})
target_link_options(clstress-parser PRIVATE LINKER:--gc-sections $<$<CONFIG:Release>:-s>)
# GCC finds null pointers in Clang's inlined headers that cannot occur.
target_compile_options(clstress-parser PRIVATE -Wno-nonnull)
# One unit, so that Clang's headers are parsed once.
set_target_properties(clstress-parser PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
clstress_embed(clstress-parser opencl_headers ${CLSTRESS_CLANG_RESOURCES}/include
               ${CLSTRESS_CLANG_RESOURCES}/include/opencl-c-base.h
               ${CLSTRESS_CLANG_RESOURCES}/include/opencl-c.h)
