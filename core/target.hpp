// A target: one OpenCL device behind one driver, or an offline compiler.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "core/dialect.hpp"
#include "core/test_case.hpp"

namespace clstress {

enum class TargetKind { cpu, gpu, other, offline };
constexpr auto names_of(TargetKind /*tag*/) { return std::array{"cpu", "gpu", "other", "offline"}; }

struct Target {
  std::string name;      // Short and stable: "pocl", "rusticl", "clang-19-amdgcn".
  std::string platform;  // CL_PLATFORM_NAME, or the offline compiler's program.
  std::string device;    // CL_DEVICE_NAME, or the chip that it compiles for.
  std::string version;   // CL_DEVICE_VERSION, or the compiler's own version line.
  std::string driver_version;
  std::string platform_version;
  TargetKind kind = TargetKind::other;
  Dialect dialect;
  Depth back_end_depth = Depth::launch;  // The cheapest depth that reaches the back end.
  std::string build_id;                  // Changes whenever the driver or compiler is rebuilt.

  // How to reach a device: the driver's library, and the indices within that one driver.
  std::string library;
  unsigned platform_index = 0;
  unsigned device_index = 0;
  // How to run an offline compiler: "{}" is the kernel's path. Empty for a device.
  std::vector<std::string> command;

  std::map<std::string, std::string> environment;
  std::vector<std::string> wrapper;  // Words put before the worker or the command.
  std::string options;               // Build options that it adds to every case's.
  // Whether its launches execute nothing, as behind a stub kernel driver.
  bool compile_only = false;
};

}  // namespace clstress
