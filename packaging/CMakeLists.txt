# What `cmake --install` adds to the programs, and the packages that CPack makes of it all.

# Debian has several of our libraries only in shared form, so copies go beside the programs. The
# worker and the capture layer need none, and get no path that a driver could inherit.
set(bundled_folder libexec/clstress/lib)
set_target_properties(clstress PROPERTIES INSTALL_RPATH $ORIGIN/../${bundled_folder})
set_target_properties(clstress-parser clstress-spirv PROPERTIES INSTALL_RPATH $ORIGIN/lib)
foreach(program clstress clstress-parser clstress-spirv)
  # A path that is rewritten at installation is padded with empty entries, which mean ".".
  set_target_properties(${program} PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
  # Unlike DT_RUNPATH, DT_RPATH also serves the libraries' own needs.
  target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
endforeach()
install(CODE "set(bundled_folder ${bundled_folder})")
install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES
       EXECUTABLES "$<TARGET_FILE:clstress>" "$<TARGET_FILE:clstress-parser>"
       RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc[+][+])[.]so")
  file(INSTALL ${libraries} DESTINATION "${CMAKE_INSTALL_PREFIX}/${bundled_folder}"
       FOLLOW_SYMLINK_CHAIN)
]])

# Installs what `clstress FLAG...` prints.
function(clstress_install_printed file folder)
  list(JOIN ARGN " " flags)
  add_custom_command(OUTPUT ${file} DEPENDS clstress VERBATIM
                     COMMAND sh -c "\"$0\" ${flags} > ${file}" $<TARGET_FILE:clstress>)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${folder})
  target_sources(installables PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${file})
endfunction()
add_custom_target(installables ALL)
clstress_install_printed(clstress.1 share/man/man1 --man-page)
clstress_install_printed(clstress.bash share/bash-completion/completions --completion bash)
clstress_install_printed(_clstress share/zsh/vendor-completions --completion zsh)
clstress_install_printed(clstress.fish share/fish/vendor_completions.d --completion fish)

set(doc_folder share/doc/clstress)
install(FILES ../LICENSE ../NOTICE DESTINATION ${doc_folder})
install(FILES ../README.md DESTINATION ${doc_folder} OPTIONAL)
install(DIRECTORY ../docs DESTINATION ${doc_folder})
install(FILES driver-ci.yml DESTINATION ${doc_folder}/examples)
foreach(package libclang-${CLSTRESS_LLVM_MAJOR}-dev opencl-c-headers nlohmann-json3-dev
                libcli11-dev libdtl-dev
                libkainjow-mustache-dev libxxhash-dev libfmt-dev libstdc++6 libdw-dev libzydis-dev
                libzycore-dev libspdlog-dev zlib1g libzstd1 libbz2-1.0 liblzma5 libmpfr6 libgmp10
                spirv-tools spirv-headers)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${doc_folder}/licenses RENAME ${package} OPTIONAL)
endforeach()
install(FILES /usr/share/common-licenses/LGPL-3 /usr/share/common-licenses/GPL-3
        DESTINATION ${doc_folder}/licenses OPTIONAL)

set(CPACK_GENERATOR TXZ DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "the clstress authors")
set(CPACK_PACKAGE_DESCRIPTION "It fuzzes OpenCL drivers and offline compilers, and writes a small
reproducer and a report for each crash, hang and wrong result.")
set(CPACK_PACKAGE_FILE_NAME clstress-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
# dpkg-shlibdeps would ask for the libraries that are in the package already.
execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE glibc)
string(REGEX MATCH "[0-9.]+" glibc "${glibc}")
execute_process(COMMAND g++ -dumpversion OUTPUT_VARIABLE gcc OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libc6 (>= ${glibc}), libstdc++6 (>= ${gcc}), ocl-icd-libopencl1 | libopencl1")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pocl-opencl-icd | opencl-icd, oclgrind")
include(CPack)
