function(clstress_fake_icd name version)
  add_library(${name} MODULE faults.cpp platform.cpp programs.cpp rules.cpp)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE FAKE_ICD_VERSION="${version}")
  target_compile_options(${name} PRIVATE -g1)
  target_link_options(${name} PRIVATE LINKER:--build-id)
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests CXX_VISIBILITY_PRESET hidden)
endfunction()

clstress_fake_icd(fake_icd 1.0)

clstress_fake_icd(fake_icd_rebuilt 1.1)
target_compile_definitions(fake_icd_rebuilt PRIVATE FAKE_ICD_REBUILT)

clstress_fake_icd(fake_icd_asan 1.0)
target_compile_options(fake_icd_asan PRIVATE -fsanitize=address)
target_link_options(fake_icd_asan PRIVATE -fsanitize=address $<$<CXX_COMPILER_ID:Clang>:-shared-libasan>)
