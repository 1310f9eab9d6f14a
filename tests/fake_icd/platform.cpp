#include <array>

#include "tests/fake_icd/objects.hpp"

namespace fake_icd {
namespace {

_cl_platform_id the_platform;

cl_int enter_without_source(const char* stage) {
  Source none;
  return enter_stage(stage, none);
}

cl_int list_platforms(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  if (platforms != nullptr && room != 0) *platforms = &the_platform;
  if (count != nullptr) *count = 1;
  return enter_without_source("list");
}

cl_int platform_info(cl_platform_id /*platform*/, cl_platform_info key, size_t room, void* out,
                     size_t* size_out) {
  const Reply reply{room, out, size_out};
  switch (key) {
    case CL_PLATFORM_VERSION: return reply.text("OpenCL 1.2 fake");
    case CL_PLATFORM_PROFILE: return reply.text("FULL_PROFILE");
    case CL_PLATFORM_EXTENSIONS: return reply.text("cl_khr_icd");
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
    case CL_PLATFORM_ICD_SUFFIX_KHR: return reply.text("Fake");
    default: return CL_INVALID_VALUE;
  }
}

cl_int list_devices(cl_platform_id /*platform*/, cl_device_type /*type*/, cl_uint room,
                    cl_device_id* devices, cl_uint* count) {
  static std::array<_cl_device_id, 2> all;
  if (has_mode("no-device")) return CL_DEVICE_NOT_FOUND;
  const cl_uint present = has_mode("two-devices") ? 2 : 1;
  for (cl_uint i = 0; devices != nullptr && i < room && i < present; ++i) devices[i] = &all.at(i);
  if (count != nullptr) *count = present;
  return CL_SUCCESS;
}

cl_int device_info(cl_device_id /*device*/, cl_device_info key, size_t room, void* out,
                   size_t* size_out) {
  const Reply reply{room, out, size_out};
  switch (key) {
    case CL_DEVICE_NAME: return reply.text("Faulty device");
    case CL_DEVICE_PROFILE:
      return reply.text(has_mode("embedded") ? "EMBEDDED_PROFILE" : "FULL_PROFILE");
    case CL_DEVICE_VERSION: return reply.text("OpenCL 1.2 fake");
    case CL_DEVICE_OPENCL_C_VERSION: return reply.text("OpenCL C 1.2 fake");
    case CL_DRIVER_VERSION: return reply.text(FAKE_ICD_VERSION);
    case CL_DEVICE_EXTENSIONS:
      return reply.text(
          "cl_khr_fp64 cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "
          "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "
          "cl_khr_local_int32_extended_atomics" +
          std::string(has_mode("il-extension") ? " cl_khr_il_program" : ""));
    case CL_DEVICE_PLATFORM: return reply.value(&the_platform);
    case CL_DEVICE_TYPE:
      return reply.value<cl_device_type>(has_mode("gpu") ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU);
    case CL_DEVICE_ADDRESS_BITS: return reply.value<cl_uint>(64);
    case CL_DEVICE_COMPILER_AVAILABLE:
      return reply.value<cl_bool>(has_mode("no-compiler") ? CL_FALSE : CL_TRUE);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return reply.value<size_t>(256);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return reply.value(std::array<size_t, 3>{256, 256, 256});
    case CL_DEVICE_LOCAL_MEM_SIZE: return reply.value<cl_ulong>(32 << 10);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return reply.value<cl_ulong>(128 << 20);
    default: return CL_INVALID_VALUE;
  }
}

template <class T>
cl_int destroy(T* object) {
  delete object;
  return CL_SUCCESS;
}

}  // namespace

void add_platform_calls(cl_icd_dispatch& table) {
  table.clGetPlatformInfo = platform_info;
  table.clGetDeviceIDs = list_devices;
  table.clGetDeviceInfo = device_info;
  table.clCreateContext = [](auto, auto, auto, auto, auto, cl_int* code) {
    return made(new _cl_context, enter_without_source("context"), code);
  };
  table.clCreateCommandQueue = [](auto, auto, auto, cl_int* code) {
    return made(new _cl_command_queue, CL_SUCCESS, code);
  };
  table.clCreateBuffer = [](auto, auto, auto, auto, cl_int* code) {
    return made(new _cl_mem, CL_SUCCESS, code);
  };
  table.clGetSupportedImageFormats = [](auto...) { return CL_INVALID_OPERATION; };
  table.clEnqueueReadBuffer = [](auto...) { return CL_INVALID_OPERATION; };
  table.clFinish = [](auto) { return CL_SUCCESS; };
  table.clReleaseContext = destroy;
  table.clReleaseCommandQueue = destroy;
  table.clReleaseMemObject = destroy;
  table.clReleaseKernel = destroy;
}

const cl_icd_dispatch* dispatch_table() {
  static const cl_icd_dispatch table = [] {
    cl_icd_dispatch calls{};
    add_platform_calls(calls);
    add_program_calls(calls);
    return calls;
  }();
  return &table;
}

}  // namespace fake_icd

extern "C" [[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(
    const char* func_name) {
  const std::string name = func_name;
  if (name == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void*>(fake_icd::list_platforms);
  return name == "clGetPlatformInfo" ? reinterpret_cast<void*>(fake_icd::platform_info) : nullptr;
}
