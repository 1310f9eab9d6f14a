// OpenCL calls whose failures are exceptions, and objects that are released together.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <functional>
#include <string>
#include <vector>

namespace clstress::worker {

// Thrown by check(), and caught to fill the WorkerResult.
struct FailedCall {
  const char* call;
  cl_int code;
};

inline void check(cl_int code, const char* call) {
  if (code != CL_SUCCESS) throw FailedCall{call, code};
}

std::string error_name(cl_int code);

// `query` is a clGet...Info function and `keys` its leading arguments. A driver may refuse a query
// that is newer than it is, so a failure gives an empty list, an empty text or zero.
template <class T, class Query, class... Keys>
std::vector<T> info_list(Query query, Keys... keys) {
  std::size_t bytes = 0;
  if (query(keys..., 0, nullptr, &bytes) != CL_SUCCESS) return {};
  std::vector<T> values(bytes / sizeof(T));
  if (!values.empty() && query(keys..., bytes, values.data(), nullptr) != CL_SUCCESS) return {};
  return values;
}

template <class Query, class... Keys>
std::string info_text(Query query, Keys... keys) {
  const std::vector<char> bytes = info_list<char>(query, keys...);
  std::string text(bytes.begin(), bytes.end());
  text.erase(text.find_last_not_of('\0') + 1);
  return text;
}

template <class T, class Query, class... Keys>
T info_value(Query query, Keys... keys) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a handle, which is a pointer.
  const cl_int code = query(keys..., sizeof(T), static_cast<void*>(&value), nullptr);
  return code == CL_SUCCESS ? value : T{};
}

template <class T>
T device_value(cl_device_id device, cl_device_info key) {
  return info_value<T>(clGetDeviceInfo, device, key);
}

// 120 for "OpenCL 1.2 ..." or "OpenCL C 1.2 ..."; 0 when the text has no version.
int device_version(cl_device_id device, cl_device_info key = CL_DEVICE_VERSION);

std::vector<cl_platform_id> all_platforms();
std::vector<cl_device_id> devices_of(cl_platform_id platform);

// Owns objects until release(), so that a worker can announce the stage before they go.
class Objects {
 public:
  Objects() = default;
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;
  ~Objects() { release(); }

  // Calls a clCreate... function, whose last parameter is the error code, and owns what it makes.
  template <class Create, class... Arguments>
  auto make(const char* call, Create create, Arguments... arguments) {
    cl_int code = CL_SUCCESS;
    const auto object = create(arguments..., &code);
    check(code, call);
    own(object);
    return object;
  }

  void own(cl_program program) { own(program, clReleaseProgram, "clReleaseProgram"); }
  void own(cl_kernel kernel) { own(kernel, clReleaseKernel, "clReleaseKernel"); }
  void own(cl_mem memory) { own(memory, clReleaseMemObject, "clReleaseMemObject"); }
  void own(cl_sampler sampler) { own(sampler, clReleaseSampler, "clReleaseSampler"); }
  void own(cl_command_queue queue) { own(queue, clReleaseCommandQueue, "clReleaseCommandQueue"); }
  void own(cl_event event) { own(event, clReleaseEvent, "clReleaseEvent"); }

  // Releases them all, the newest first. Returns the first failure, or one whose code is success.
  FailedCall release();

 private:
  template <class Object>
  void own(Object object, cl_int (*release_object)(Object), const char* call) {
    releases_.emplace_back([=] { return FailedCall{call, release_object(object)}; });
  }

  std::vector<std::function<FailedCall()>> releases_;
};

}  // namespace clstress::worker
