// The OpenCL C that a target claims, so that "valid" can mean valid for that target.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace clstress {

struct Dialect {
  std::vector<int> versions{100, 110, 120};  // Ascending; 120 is OpenCL C 1.2.
  // Extensions (cl_khr_fp64) and features (__opencl_c_pipes). A device with images has
  // __opencl_c_images, whatever its version.
  std::vector<std::string> extensions;
  unsigned address_bits = 64;
  bool embedded_profile = false;  // Wider tolerances, and 64-bit integers are optional.
  bool float_denormals = false;   // CL_FP_DENORM for float. Without it they may be flushed to zero.
  bool half_denormals = false;
  std::vector<int> spirv_versions;  // Those that it takes, ascending; 140 is SPIR-V 1.4.

  bool has(std::string_view extension) const {
    return std::ranges::find(extensions, extension) != extensions.end();
  }
  bool has_version(int version) const {
    return std::ranges::find(versions, version) != versions.end();
  }
  // What the specification selects when there is no -cl-std: the highest 1.x.
  int default_version() const { return has_version(120) ? 120 : 110; }

  bool operator==(const Dialect&) const = default;
};

// Every version, and the Khronos extensions and features that Clang knows: for use with no target.
Dialect full_dialect();

}  // namespace clstress
