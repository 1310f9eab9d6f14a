// Loads the real driver, and patches the dispatch table that all its objects share.
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>

#include "tests/field_icd/field_icd.hpp"

namespace field_icd {

cl_icd_dispatch real;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

namespace {

using Lookup = void*(const char*);

void add_fault(const std::string& name, cl_icd_dispatch& table) {
  const std::map<std::string, void (*)(cl_icd_dispatch&)> faults{
      {"read-modify-write", hang_on_read_modify_write},
      {"address-space", crash_on_missing_address_space},
      {"float3-image", shift_image_after_float3},
      {"large-launch", lose_queue_at_large_sizes},
      {"stub", execute_nothing},
      {"lost-builtin", lose_a_builtin},
      {"bit-fields", accept_bit_fields},
      {"rhadd", miscompile_rhadd}};
  faults.at(name)(table);
}

cl_int platform_info(cl_platform_id platform, cl_platform_info key, size_t room, void* out,
                     size_t* size) {
  if (key != CL_PLATFORM_NAME) return real.clGetPlatformInfo(platform, key, room, out, size);
  const std::string name = "Field";
  if (size != nullptr) *size = name.size() + 1;
  if (out != nullptr && room > name.size()) std::memcpy(out, name.c_str(), name.size() + 1);
  return CL_SUCCESS;
}

cl_platform_id patched_platform() {
  const char* path = std::getenv("FIELD_ICD_DRIVER");
  void* library = path != nullptr ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : nullptr;
  if (library == nullptr) return nullptr;
  auto* lookup = reinterpret_cast<Lookup*>(dlsym(library, "clGetExtensionFunctionAddress"));
  cl_platform_id platform = nullptr;
  reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(lookup("clIcdGetPlatformIDsKHR"))(1, &platform,
                                                                                nullptr);

  cl_icd_dispatch& table = **reinterpret_cast<cl_icd_dispatch**>(platform);
  real = table;
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(&table) % getpagesize();
  mprotect(reinterpret_cast<char*>(&table) - into_page, into_page + sizeof table,
           PROT_READ | PROT_WRITE);
  table.clGetPlatformInfo = platform_info;
  if (const char* fault = std::getenv("FIELD_ICD_FAULT")) add_fault(fault, table);
  return platform;
}

cl_int list_platforms(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  static cl_platform_id platform = patched_platform();
  if (platform == nullptr) return CL_PLATFORM_NOT_FOUND_KHR;
  if (platforms != nullptr && room != 0) *platforms = platform;
  if (count != nullptr) *count = 1;
  return CL_SUCCESS;
}

template <class Ask>
std::string text_from(Ask ask) {
  std::size_t size = 0;
  ask(0, nullptr, &size);
  std::string text(size, '\0');
  ask(size, text.data(), nullptr);
  return text;
}

}  // namespace

std::string source_of(cl_program program) {
  return text_from(
      [&](auto... reply) { real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, reply...); });
}

std::string log_of(cl_program program) {
  cl_device_id device = nullptr;
  real.clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof(cl_device_id),
                        static_cast<void*>(&device), nullptr);
  return text_from([&](auto... reply) {
    real.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, reply...);
  });
}

}  // namespace field_icd

extern "C" [[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* name) {
  if (std::strcmp(name, "clGetPlatformInfo") == 0)
    return reinterpret_cast<void*>(field_icd::platform_info);
  return std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0
             ? reinterpret_cast<void*>(field_icd::list_platforms)
             : nullptr;
}
