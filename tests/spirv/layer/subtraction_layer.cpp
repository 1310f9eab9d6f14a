// A loader layer that gives Intel's runtime a faulty vectoriser: while that is on, OpISub adds. It
// also saves each module as it arrived, to the file that MODULE_COPY names.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

cl_icd_dispatch driver;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

cl_program create_with_fault(cl_context context, const void* il, size_t bytes, cl_int* code) {
  constexpr std::uint32_t add = 5 << 16 | 128, subtract = 5 << 16 | 130;
  const char* path = std::getenv("MODULE_COPY");
  if (std::FILE* copy = path != nullptr ? std::fopen(path, "wb") : nullptr) {
    std::fwrite(il, 1, bytes, copy);
    std::fclose(copy);
  }
  auto* words = static_cast<std::uint32_t*>(std::memcpy(std::malloc(bytes), il, bytes));
  const bool vectorises = std::getenv("CL_CONFIG_USE_VECTORIZER") == nullptr;
  for (std::size_t at = 5; vectorises && at < bytes / 4; at += words[at] >> 16) {
    if (words[at] == subtract) words[at] = add;
  }
  cl_program program = driver.clCreateProgramWithIL(context, words, bytes, code);
  std::free(words);
  return program;
}

}  // namespace

cl_int clGetLayerInfo(cl_layer_info /*name*/, size_t param_value_size, void* param_value,
                      size_t* param_value_size_ret) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (param_value_size >= sizeof version) std::memcpy(param_value, &version, sizeof version);
  if (param_value_size_ret != nullptr) *param_value_size_ret = sizeof version;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint /*num_entries*/, const cl_icd_dispatch* target_dispatch,
                   cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret) {
  static cl_icd_dispatch table;
  driver.clCreateProgramWithIL = target_dispatch->clCreateProgramWithIL;
  table.clCreateProgramWithIL = create_with_fault;
  *layer_dispatch_ret = &table;
  *num_entries_ret = sizeof table / sizeof(void*);
  return CL_SUCCESS;
}
