// A loader layer that gives a sound driver a faulty optimiser. It appends $PLANTED_OPTIONS, such as
// "-Drint=round", to the options of each build that optimises. It needs only the C library, so the
// driver may bring its own C++ library.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

cl_icd_dispatch driver;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

// Valid until the thread's next call. Options too long for the buffer get no fault.
const char* with_faults(const char* options) {
  thread_local char joined[1 << 14];  // NOLINT(modernize-avoid-c-arrays)
  const char* faults = std::getenv("PLANTED_OPTIONS");
  const char* own = options != nullptr ? options : "";
  if (faults == nullptr || std::strstr(own, "-cl-opt-disable") != nullptr) return options;
  const int length = std::snprintf(joined, sizeof joined, "%s %s", own, faults);
  return length < static_cast<int>(sizeof joined) ? joined : options;
}

// Both calls begin with these four parameters.
template <auto entry, class... Rest>
cl_int call_with_faults(cl_program program, cl_uint count, const cl_device_id* devices,
                        const char* options, Rest... rest) {
  return (driver.*entry)(program, count, devices, with_faults(options), rest...);
}

}  // namespace

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void* param_value,
                      size_t* param_value_size_ret) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (param_name != CL_LAYER_API_VERSION ||
      (param_value != nullptr && param_value_size < sizeof version))
    return CL_INVALID_VALUE;
  if (param_value != nullptr) std::memcpy(param_value, &version, sizeof version);
  if (param_value_size_ret != nullptr) *param_value_size_ret = sizeof version;
  return CL_SUCCESS;
}

// The loader passes on the calls whose entries are null.
cl_int clInitLayer(cl_uint /*num_entries*/, const cl_icd_dispatch* target_dispatch,
                   cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret) {
  static cl_icd_dispatch table;
  driver.clBuildProgram = target_dispatch->clBuildProgram;
  driver.clCompileProgram = target_dispatch->clCompileProgram;
  table.clBuildProgram = call_with_faults<&cl_icd_dispatch::clBuildProgram>;
  table.clCompileProgram = call_with_faults<&cl_icd_dispatch::clCompileProgram>;
  *layer_dispatch_ret = &table;
  *num_entries_ret = sizeof table / sizeof(void*);
  return CL_SUCCESS;
}
