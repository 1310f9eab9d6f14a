# Clang is linked from its static archives, so that an installed copy needs no LLVM.
ask_llvm_config(${LLVM_CONFIG} llvm_includes --includedir)
ask_llvm_config(${LLVM_CONFIG} llvm_libraries --libdir)
ask_llvm_config(${LLVM_CONFIG} llvm_archives --link-static --libfiles
                frontendopenmp frontenddriver frontendhlsl option profiledata windowsdriver)

# Each version splits Clang into other archives, so the linker picks what it needs from all of them.
file(GLOB clang_archives ${llvm_libraries}/libclang[A-Z]*.a)
list(JOIN clang_archives "," clang_archives)

clstress_helper(clstress-parser . language "$<LINK_GROUP:RESCAN,${clang_archives}>"
                ${llvm_archives} z zstd)
target_include_directories(clstress-parser SYSTEM PRIVATE ${llvm_includes})
target_link_options(clstress-parser PRIVATE LINKER:--gc-sections $<$<CONFIG:Release>:-s>)
# GCC finds null pointers in Clang's inlined headers that cannot occur.
target_compile_options(clstress-parser PRIVATE -Wno-nonnull)
# One unit, so that Clang's headers are parsed once.
set_target_properties(clstress-parser PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
clstress_embed(clstress-parser opencl_headers ${CLSTRESS_CLANG_RESOURCES}/include
               ${CLSTRESS_CLANG_RESOURCES}/include/opencl-c-base.h
               ${CLSTRESS_CLANG_RESOURCES}/include/opencl-c.h)
