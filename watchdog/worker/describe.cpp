#include "watchdog/worker/describe.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/words.hpp"
#include "watchdog/worker/loaded_modules.hpp"
#include "watchdog/worker/opencl.hpp"

namespace clstress::worker {
namespace {

std::string device_text(cl_device_id device, cl_device_info key) {
  return std::string(trim(info_text(clGetDeviceInfo, device, key)));
}

std::string platform_text(cl_platform_id platform, cl_platform_info key) {
  return std::string(trim(info_text(clGetPlatformInfo, platform, key)));
}

std::vector<cl_name_version> named_versions(cl_device_id device, cl_device_info key) {
  return info_list<cl_name_version>(clGetDeviceInfo, device, key);
}

std::vector<int> language_versions(cl_device_id device, bool lists_them) {
  std::set<int> versions;
  if (lists_them) {
    for (const auto& entry : named_versions(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS)) {
      versions.insert(static_cast<int>(CL_VERSION_MAJOR(entry.version) * 100 +
                                       CL_VERSION_MINOR(entry.version) * 10));
    }
  }
  if (versions.empty()) {
    const int highest = std::max(100, device_version(device, CL_DEVICE_OPENCL_C_VERSION));
    versions = {100, 110, 120, 200};
    versions.erase(versions.upper_bound(highest), versions.end());
  }
  // A version that our parser does not know could not be judged.
  versions.erase(versions.upper_bound(300), versions.end());
  return {versions.begin(), versions.end()};
}

// The query gives "SPIR-V_1.0 SPIR-V_1.1", in any order.
std::vector<int> spirv_versions_of(cl_device_id device) {
  const std::string listed = device_text(device, CL_DEVICE_IL_VERSION);
  std::vector<int> versions;
  for (int minor = 0; minor < 10; ++minor) {
    if (contains(listed, fmt::format("SPIR-V_1.{}", minor))) versions.push_back(100 + 10 * minor);
  }
  return versions;
}

Dialect dialect_of(cl_device_id device) {
  // Some older drivers answer the queries of 3.0 with what they do not support.
  const bool is_3_0 = device_version(device) >= 300;
  std::set<std::string> names;
  for (std::string& name : split_words(device_text(device, CL_DEVICE_EXTENSIONS))) {
    names.insert(std::move(name));
  }
  if (is_3_0) {
    for (const auto& feature : named_versions(device, CL_DEVICE_OPENCL_C_FEATURES)) {
      names.insert(static_cast<const char*>(feature.name));
    }
  }
  if (device_value<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT) != 0) {
    names.insert("__opencl_c_images");
  }
  // From 2.1 on, a device may take SPIR-V without naming the extension.
  std::vector<int> spirv_versions = spirv_versions_of(device);
  if (!spirv_versions.empty()) names.insert("cl_khr_il_program");
  if (spirv_versions.empty() && names.contains("cl_khr_il_program")) spirv_versions = {100};
  const auto has_denormals = [&](cl_device_info key) {
    return (device_value<cl_device_fp_config>(device, key) & CL_FP_DENORM) != 0;
  };
  return {
      .versions = language_versions(device, is_3_0),
      .extensions = {names.begin(), names.end()},
      .address_bits = device_value<cl_uint>(device, CL_DEVICE_ADDRESS_BITS),
      .embedded_profile = device_text(device, CL_DEVICE_PROFILE) == "EMBEDDED_PROFILE",
      .float_denormals = has_denormals(CL_DEVICE_SINGLE_FP_CONFIG),
      .half_denormals = names.contains("cl_khr_fp16") && has_denormals(CL_DEVICE_HALF_FP_CONFIG),
      .spirv_versions = std::move(spirv_versions)};
}

TargetKind kind_of(cl_device_id device) {
  const auto type = device_value<cl_device_type>(device, CL_DEVICE_TYPE);
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return TargetKind::cpu;
  return (type & CL_DEVICE_TYPE_GPU) != 0 ? TargetKind::gpu : TargetKind::other;
}

void add_platform(DeviceList& list, cl_platform_id platform) {
  const auto platform_index = static_cast<unsigned>(list.platforms.size());
  list.platforms.push_back(platform_text(platform, CL_PLATFORM_NAME));
  unsigned device_index = 0;
  for (cl_device_id device : devices_of(platform)) {
    list.devices.push_back(
        {.platform = list.platforms.back(),
         .device = device_text(device, CL_DEVICE_NAME),
         .version = device_text(device, CL_DEVICE_VERSION),
         .driver_version = device_text(device, CL_DRIVER_VERSION),
         .platform_version = platform_text(platform, CL_PLATFORM_VERSION),
         .kind = kind_of(device),
         .dialect = dialect_of(device),
         .library = list.library,
         .platform_index = platform_index,
         .device_index = device_index++,
         .compile_only = kind_of(device) != TargetKind::cpu && is_drm_shim_loaded()});
  }
}

}  // namespace

DeviceList describe_driver(const std::string& library) {
  const std::set<std::string> ours = loaded_module_ids();
  // The loader skips a library that it cannot load without saying why.
  void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (handle == nullptr) return {.problem = std::string("it does not load: ") + dlerror()};
  link_map* map = nullptr;
  dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map));

  DeviceList list{.library = map->l_name};
  for (cl_platform_id platform : all_platforms()) add_platform(list, platform);
  if (dlsym(handle, "clGetExtensionFunctionAddress") == nullptr && list.platforms.empty()) {
    list.problem = "it is not an OpenCL driver";
  }

  std::string theirs;
  for (const std::string& id : loaded_module_ids()) theirs += ours.contains(id) ? "" : id;
  for (Target& device : list.devices) device.build_id = hex_hash_of(theirs + device.driver_version);
  return list;
}

}  // namespace clstress::worker
