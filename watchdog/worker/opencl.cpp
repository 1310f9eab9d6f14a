#include "watchdog/worker/opencl.hpp"

#include "core/words.hpp"

namespace clstress::worker {
namespace {

// The codes come in two unbroken runs, which count down from -1 and from -30.
constexpr std::string_view failure_names = R"(
    DEVICE_NOT_FOUND DEVICE_NOT_AVAILABLE COMPILER_NOT_AVAILABLE MEM_OBJECT_ALLOCATION_FAILURE
    OUT_OF_RESOURCES OUT_OF_HOST_MEMORY PROFILING_INFO_NOT_AVAILABLE MEM_COPY_OVERLAP
    IMAGE_FORMAT_MISMATCH IMAGE_FORMAT_NOT_SUPPORTED BUILD_PROGRAM_FAILURE MAP_FAILURE
    MISALIGNED_SUB_BUFFER_OFFSET EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST COMPILE_PROGRAM_FAILURE
    LINKER_NOT_AVAILABLE LINK_PROGRAM_FAILURE DEVICE_PARTITION_FAILED
    KERNEL_ARG_INFO_NOT_AVAILABLE)";
constexpr std::string_view misuse_names = R"(
    INVALID_VALUE INVALID_DEVICE_TYPE INVALID_PLATFORM INVALID_DEVICE INVALID_CONTEXT
    INVALID_QUEUE_PROPERTIES INVALID_COMMAND_QUEUE INVALID_HOST_PTR INVALID_MEM_OBJECT
    INVALID_IMAGE_FORMAT_DESCRIPTOR INVALID_IMAGE_SIZE INVALID_SAMPLER INVALID_BINARY
    INVALID_BUILD_OPTIONS INVALID_PROGRAM INVALID_PROGRAM_EXECUTABLE INVALID_KERNEL_NAME
    INVALID_KERNEL_DEFINITION INVALID_KERNEL INVALID_ARG_INDEX INVALID_ARG_VALUE INVALID_ARG_SIZE
    INVALID_KERNEL_ARGS INVALID_WORK_DIMENSION INVALID_WORK_GROUP_SIZE INVALID_WORK_ITEM_SIZE
    INVALID_GLOBAL_OFFSET INVALID_EVENT_WAIT_LIST INVALID_EVENT INVALID_OPERATION
    INVALID_GL_OBJECT INVALID_BUFFER_SIZE INVALID_MIP_LEVEL INVALID_GLOBAL_WORK_SIZE
    INVALID_PROPERTY INVALID_IMAGE_DESCRIPTOR INVALID_COMPILER_OPTIONS INVALID_LINKER_OPTIONS
    INVALID_DEVICE_PARTITION_COUNT INVALID_PIPE_SIZE INVALID_DEVICE_QUEUE INVALID_SPEC_ID
    MAX_SIZE_RESTRICTION_EXCEEDED)";

}  // namespace

std::string error_name(cl_int code) {
  const bool misuse = code <= CL_INVALID_VALUE;
  const std::vector<std::string> names = split_words(misuse ? misuse_names : failure_names);
  const auto index = static_cast<std::size_t>(long{misuse ? CL_INVALID_VALUE : -1} - code);
  return index < names.size() ? "CL_" + names[index] : "error " + std::to_string(code);
}

int device_version(cl_device_id device, cl_device_info key) {
  const std::string text = info_text(clGetDeviceInfo, device, key);
  const std::size_t dot = text.find('.');
  if (dot == 0 || dot == std::string::npos) return 0;
  return (text[dot - 1] - '0') * 100 + (text[dot + 1] - '0') * 10;
}

std::vector<cl_platform_id> all_platforms() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_platform_id> platforms(count);
  check(clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");
  return platforms;
}

std::vector<cl_device_id> devices_of(cl_platform_id platform) {
  cl_uint count = 0;
  const cl_int code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  if (code != CL_SUCCESS || count == 0) return {};
  std::vector<cl_device_id> devices(count);
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr),
        "clGetDeviceIDs");
  return devices;
}

FailedCall Objects::release() {
  FailedCall first{"", CL_SUCCESS};
  for (; !releases_.empty(); releases_.pop_back()) {
    const FailedCall answer = releases_.back()();
    if (first.code == CL_SUCCESS) first = answer;
  }
  return first;
}

}  // namespace clstress::worker
