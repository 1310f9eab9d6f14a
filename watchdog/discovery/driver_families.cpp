#include "watchdog/discovery/driver_families.hpp"

#include <array>
#include <filesystem>

#include "core/mesa_device.hpp"
#include "core/target_settings.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

struct DriverFamily {
  std::string_view name;
  std::string_view platform;  // How its name starts, in lower case. The first row to match wins.
  std::string_view library;   // How its file's name starts.
  // Only a launch is sure to reach the back end of an unknown driver.
  Depth back_end_depth = Depth::launch;
  bool is_mesa = false;
  bool is_gpu_only = false;
};

constexpr std::array<DriverFamily, 9> driver_families{{
    {"pocl", "portable computing language", "libpocl", Depth::launch},
    {"rusticl", "rusticl", "libRusticlOpenCL", Depth::launch, true},
    {"clover", "clover", "libMesaOpenCL", Depth::launch, true},
    {"intel-gpu", "intel(r) opencl hd graphics", "libigdrcl", Depth::build, false, true},
    {"intel-gpu", "intel(r) opencl graphics", "libigdrcl", Depth::build, false, true},
    {"intel-cpu", "intel(r) opencl", "libintelocl", Depth::build},
    {"oclgrind", "oclgrind", "liboclgrind", Depth::build},
    {"nvidia", "nvidia cuda", "libnvidia-opencl", Depth::binary, false, true},
    {"amd", "amd accelerated parallel processing", "libamdocl", Depth::binary, false, true},
}};

DriverFamily family_of(std::string_view platform) {
  const std::string lowered = lower_case(platform);
  for (const DriverFamily& family : driver_families) {
    if (lowered.starts_with(family.platform)) return family;
  }
  return {};
}

DriverFamily family_of_library(const std::string& library) {
  const std::string file = std::filesystem::path(library).filename();
  for (const DriverFamily& family : driver_families) {
    if (file.starts_with(family.library)) return family;
  }
  return {};
}

}  // namespace

std::string family_name(std::string_view platform) {
  const DriverFamily family = family_of(platform);
  if (!family.name.empty()) return std::string(family.name);
  const std::string name = hyphenated(platform);
  return name.empty() ? "device" : name;
}

std::string device_name(const Target& device) {
  const std::string back_end =
      family_of(device.platform).is_mesa ? mesa_device_named(device.device).back_end : "";
  return family_name(device.platform) + (back_end.empty() ? "" : "-") + back_end;
}

Depth back_end_depth_of(std::string_view platform) { return family_of(platform).back_end_depth; }

std::map<std::string, std::string> software_device_variables(std::string_view platform) {
  const DriverFamily family = family_of(platform);
  if (!family.is_mesa) return {};
  std::map<std::string, std::string> variables{{"LP_CL", "1"}};
  if (family.name == "rusticl") variables["RUSTICL_ENABLE"] = "llvmpipe";
  return variables;
}

bool may_give_name(const std::string& library, std::string_view name) {
  return name.starts_with(family_of_library(library).name);
}

bool may_give_cpu_witness(const std::string& library) {
  const DriverFamily family = family_of_library(library);
  return !family.is_mesa && !family.is_gpu_only;
}

}  // namespace clstress
