#include "language/portability.hpp"

#include <gtest/gtest.h>

namespace clstress {
namespace {

TEST(Portability, RefusesWhatAVendorMayReadDifferently) {
  const auto portable = [](const std::string& source, const std::string& options = "") {
    return is_portable({.source = source, .options = options}, Dialect{});
  };
  EXPECT_TRUE(
      portable("// é __foo\r\n#ifndef N\r\n#define N \\\r\n 4\r\n#endif\r\n__kernel void k() {}",
               "-cl-std=CL1.2 -D M=2"));
  EXPECT_TRUE(portable("#define TEXT(x) #x\nint __attribute__((aligned(N))) x;"));
  for (const char* source :
       {"#ifdef __NVPTX__\n#endif", "#if defined(cl_khr_fp64)\n#endif",
        "#if 1 && \\\n POCL\n#endif", "#include \"a.h\"", "int \xC2\xA0x;",
        "int x = __OPENCL_VERSION__;", "#pragma OPENCL EXTENSION cl_amd_printf : enable",
        "int f(void) __attribute__((const));"}) {
    EXPECT_FALSE(portable(source)) << source;
  }
  for (const char* options : {"-cl-std=CL2.0", "-Werror", "-cl-nv-verbose", "-g", "-D"})
    EXPECT_FALSE(portable("", options)) << options;
}

}  // namespace
}  // namespace clstress
