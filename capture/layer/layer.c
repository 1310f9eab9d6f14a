// An OpenCL loader layer that announces each call that may reach a compiler, and changes nothing.
#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "capture/layer/notice.h"

#define EXPORTED __attribute__((visibility("default")))

static const cl_icd_dispatch* driver;

// A kernel's later launches are not announced, since an application may make millions.
enum { launched_slots = 1021 };
static _Atomic(cl_kernel) launched[launched_slots];

static _Atomic(cl_kernel)* launched_slot(cl_kernel kernel) {
  return &launched[(uintptr_t)kernel % launched_slots];
}

static void tell_program(int notice, cl_program program) {
  notice_bytes(notice, "program", (const void*)&program, sizeof(cl_program));
}

// A program from a binary or from SPIR-V has an empty one.
static void tell_source(int notice, const char* key, cl_program program) {
  size_t size = 0;
  if (program != NULL) driver->clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
  char* text = size != 0 ? malloc(size) : NULL;
  if (text == NULL ||
      driver->clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, text, NULL) != CL_SUCCESS) {
    size = 0;
  }
  notice_bytes(notice, key, text, size != 0 && text[size - 1] == 0 ? size - 1 : size);
  free(text);
}

// Of several devices, the first.
static void tell_device(int notice, cl_program program, const cl_device_id* chosen) {
  cl_device_id devices[64] = {chosen != NULL ? *chosen : NULL};
  if (chosen == NULL && program != NULL) {
    driver->clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, (void*)devices, NULL);
  }
  if (devices[0] == NULL) return;
  char name[1024] = "";
  driver->clGetDeviceInfo(devices[0], CL_DEVICE_NAME, sizeof name - 1, name, NULL);
  notice_text(notice, "device", name);
  // Every object of a driver starts with a pointer to that driver's own functions.
  const cl_icd_dispatch* own = *(const cl_icd_dispatch* const*)devices[0];
  Dl_info library;
  if (dladdr((const void*)own->clGetDeviceInfo, &library) != 0) {
    notice_text(notice, "library", library.dli_fname);
  }
}

static int open_for_compiler(cl_program program, const cl_device_id* devices, const char* options) {
  const int notice = notice_open();
  char* folder = getcwd(NULL, 0);
  notice_text(notice, "folder", folder);
  free(folder);
  notice_text(notice, "options", options);
  tell_program(notice, program);
  tell_device(notice, program, devices);
  tell_source(notice, "source", program);
  return notice;
}

static int enter_with(cl_program program, const char* call) {
  const int notice = notice_open();
  tell_program(notice, program);
  notice_enter(notice, call);
  return notice;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                            const char* options, void (*notify)(cl_program, void*), void* data) {
  const int notice = open_for_compiler(program, count != 0 ? devices : NULL, options);
  notice_enter(notice, "clBuildProgram");
  const cl_int code = driver->clBuildProgram(program, count, devices, options, notify, data);
  notice_leave(notice, NULL);
  return code;
}

static cl_int compile_program(cl_program program, cl_uint count, const cl_device_id* devices,
                              const char* options, cl_uint header_count, const cl_program* headers,
                              const char** names, void (*notify)(cl_program, void*), void* data) {
  const int notice = open_for_compiler(program, count != 0 ? devices : NULL, options);
  for (cl_uint i = 0; headers != NULL && names != NULL && i < header_count; ++i) {
    notice_text(notice, "header-name", names[i]);
    tell_source(notice, "header-source", headers[i]);
  }
  notice_enter(notice, "clCompileProgram");
  const cl_int code = driver->clCompileProgram(program, count, devices, options, header_count,
                                               headers, names, notify, data);
  notice_leave(notice, NULL);
  return code;
}

static cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                               const char* options, cl_uint input_count, const cl_program* inputs,
                               void (*notify)(cl_program, void*), void* data, cl_int* code) {
  const int notice = notice_open();
  for (cl_uint i = 0; inputs != NULL && i < input_count; ++i) tell_program(notice, inputs[i]);
  notice_enter(notice, "clLinkProgram");
  cl_program program = driver->clLinkProgram(context, count, devices, options, input_count, inputs,
                                             notify, data, code);
  notice_leave(notice, program);
  return program;
}

// Several drivers run their back end only in one of the calls below.
static cl_int program_info(cl_program program, cl_program_info key, size_t room, void* value,
                           size_t* size) {
  const int wants_binary = key == CL_PROGRAM_BINARY_SIZES || key == CL_PROGRAM_BINARIES;
  const int notice = wants_binary ? enter_with(program, "clGetProgramInfo") : -1;
  const cl_int code = driver->clGetProgramInfo(program, key, room, value, size);
  notice_leave(notice, NULL);
  return code;
}

static cl_kernel create_kernel(cl_program program, const char* name, cl_int* code) {
  const int notice = enter_with(program, "clCreateKernel");
  cl_kernel kernel = driver->clCreateKernel(program, name, code);
  notice_leave(notice, NULL);
  return kernel;
}

static cl_int create_kernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
  const int notice = enter_with(program, "clCreateKernelsInProgram");
  const cl_int code = driver->clCreateKernelsInProgram(program, room, kernels, count);
  notice_leave(notice, NULL);
  return code;
}

static cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                             const size_t* offset, const size_t* global, const size_t* local,
                             cl_uint wait_count, const cl_event* waits, cl_event* event) {
  int notice = -1;
  if (kernel != NULL && atomic_exchange(launched_slot(kernel), kernel) != kernel) {
    cl_program program = NULL;
    driver->clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void*)&program, NULL);
    notice = enter_with(program, "clEnqueueNDRangeKernel");
  }
  const cl_int code = driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                     local, wait_count, waits, event);
  notice_leave(notice, NULL);
  return code;
}

// The next kernel may get the same handle.
static cl_int release_kernel(cl_kernel kernel) {
  atomic_store(launched_slot(kernel), NULL);
  return driver->clReleaseKernel(kernel);
}

EXPORTED cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void* param_value,
                               size_t* param_value_size_ret) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  if (param_value != NULL && param_value_size < sizeof version) return CL_INVALID_VALUE;
  if (param_value != NULL) memcpy(param_value, &version, sizeof version);
  if (param_value_size_ret != NULL) *param_value_size_ret = sizeof version;
  return CL_SUCCESS;
}

// The loader fills the entries left null with the next layer's.
EXPORTED cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                            cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret) {
  static const cl_icd_dispatch ours = {.clBuildProgram = build_program,
                                       .clGetProgramInfo = program_info,
                                       .clCreateKernel = create_kernel,
                                       .clCreateKernelsInProgram = create_kernels,
                                       .clReleaseKernel = release_kernel,
                                       .clEnqueueNDRangeKernel = enqueue_kernel,
                                       .clCompileProgram = compile_program,
                                       .clLinkProgram = link_program};
  const cl_uint needed = offsetof(cl_icd_dispatch, clLinkProgram) / sizeof(void*) + 1;
  if (num_entries < needed) return CL_INVALID_VALUE;
  driver = target_dispatch;
  *num_entries_ret = needed;
  *layer_dispatch_ret = &ours;
  notice_leave(notice_open(), NULL);
  return CL_SUCCESS;
}
