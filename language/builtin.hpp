// A built-in function, as Clang declares it for one dialect and version.
#pragma once

#include <string>
#include <vector>

namespace clstress {

// Types are spelled as by spell(): "float4", "const __global half *", "read_only image2d_t",
// "void". Enums keep their names ("memory_order"); cl_mem_fence_flags is "uint", and size_t "ulong"
// or "uint".
struct Overload {
  std::string result;
  std::vector<std::string> parameters;
};

struct Builtin {
  std::string name;
  // A compiler's own __builtin_* with a fixed signature, not one of OpenCL's.
  bool of_compiler = false;
  bool is_pure = false;  // It has no side effects.
  std::vector<Overload> overloads;
};

}  // namespace clstress
