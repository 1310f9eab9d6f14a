// An OpenCL loader layer that announces each call that may reach a compiler, and changes nothing.
#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "capture/layer/connection.h"

#define EXPORTED __attribute__((visibility("default")))

static const cl_icd_dispatch* driver;

// An application may launch a kernel millions of times. Only its first launch with a global offset
// and its first without one are reported, since a driver may compile each separately.
enum { launched_slots = 1021 };
static _Atomic(cl_kernel) launched[2][launched_slots];

static _Atomic(cl_kernel)* launched_slot(cl_kernel kernel, bool has_offset) {
  return &launched[has_offset][(uintptr_t)kernel % launched_slots];
}

static void send_program(int connection, cl_program program) {
  send_bytes(connection, "program", (const void*)&program, sizeof(cl_program));
}

static void send_sizes(int connection, const char* key, const size_t* sizes, cl_uint count) {
  for (cl_uint i = 0; sizes != NULL && i < count; ++i) {
    char text[24];
    snprintf(text, sizeof text, "%zu", sizes[i]);
    send_text(connection, key, text);
  }
}

// A program made from a binary or from SPIR-V has an empty source.
static void send_source(int connection, const char* key, cl_program program) {
  size_t size = 0;
  if (program != NULL) driver->clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
  char* text = size != 0 ? malloc(size) : NULL;
  if (text == NULL ||
      driver->clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, text, NULL) != CL_SUCCESS) {
    size = 0;
  }
  send_bytes(connection, key, text, size != 0 && text[size - 1] == 0 ? size - 1 : size);
  free(text);
}

// Of several devices, the first.
static void send_device(int connection, cl_program program, const cl_device_id* chosen) {
  cl_device_id devices[64] = {chosen != NULL ? *chosen : NULL};
  if (chosen == NULL && program != NULL) {
    driver->clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, (void*)devices, NULL);
  }
  if (devices[0] == NULL) return;
  char name[1024] = "";
  driver->clGetDeviceInfo(devices[0], CL_DEVICE_NAME, sizeof name - 1, name, NULL);
  send_text(connection, "device", name);
  // Every object of a driver starts with a pointer to that driver's own functions.
  const cl_icd_dispatch* own = *(const cl_icd_dispatch* const*)devices[0];
  // Under version 2 of cl_khr_icd the table may be empty, but still lies in the driver.
  const void* inside = own->clGetDeviceInfo != NULL ? (const void*)own->clGetDeviceInfo : own;
  Dl_info library;
  if (dladdr(inside, &library) != 0) {
    send_text(connection, "library", library.dli_fname);
  }
}

static int open_for_compiler(cl_program program, const cl_device_id* devices, const char* options) {
  const int connection = connection_open();
  char* folder = getcwd(NULL, 0);
  send_text(connection, "folder", folder);
  free(folder);
  send_text(connection, "options", options);
  send_program(connection, program);
  send_device(connection, program, devices);
  send_source(connection, "source", program);
  return connection;
}

static int enter_with(cl_program program, const char* call) {
  const int connection = connection_open();
  send_program(connection, program);
  send_enter(connection, call);
  return connection;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                            const char* options, void (*notify)(cl_program, void*), void* data) {
  const int connection = open_for_compiler(program, count != 0 ? devices : NULL, options);
  send_enter(connection, "clBuildProgram");
  const cl_int code = driver->clBuildProgram(program, count, devices, options, notify, data);
  send_leave(connection, NULL);
  return code;
}

static cl_int compile_program(cl_program program, cl_uint count, const cl_device_id* devices,
                              const char* options, cl_uint header_count, const cl_program* headers,
                              const char** names, void (*notify)(cl_program, void*), void* data) {
  const int connection = open_for_compiler(program, count != 0 ? devices : NULL, options);
  for (cl_uint i = 0; headers != NULL && names != NULL && i < header_count; ++i) {
    send_text(connection, "header-name", names[i]);
    send_source(connection, "header-source", headers[i]);
  }
  send_enter(connection, "clCompileProgram");
  const cl_int code = driver->clCompileProgram(program, count, devices, options, header_count,
                                               headers, names, notify, data);
  send_leave(connection, NULL);
  return code;
}

static cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                               const char* options, cl_uint input_count, const cl_program* inputs,
                               void (*notify)(cl_program, void*), void* data, cl_int* code) {
  const int connection = connection_open();
  for (cl_uint i = 0; inputs != NULL && i < input_count; ++i) send_program(connection, inputs[i]);
  send_enter(connection, "clLinkProgram");
  cl_program program = driver->clLinkProgram(context, count, devices, options, input_count, inputs,
                                             notify, data, code);
  send_leave(connection, program);
  return program;
}

// Several drivers run their back end only in one of the calls below.
static cl_int program_info(cl_program program, cl_program_info key, size_t room, void* value,
                           size_t* size) {
  const int wants_binary = key == CL_PROGRAM_BINARY_SIZES || key == CL_PROGRAM_BINARIES;
  const int connection = wants_binary ? enter_with(program, "clGetProgramInfo") : -1;
  const cl_int code = driver->clGetProgramInfo(program, key, room, value, size);
  send_leave(connection, NULL);
  return code;
}

static cl_kernel create_kernel(cl_program program, const char* name, cl_int* code) {
  const int connection = enter_with(program, "clCreateKernel");
  cl_kernel kernel = driver->clCreateKernel(program, name, code);
  send_leave(connection, NULL);
  return kernel;
}

static cl_int create_kernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
  const int connection = enter_with(program, "clCreateKernelsInProgram");
  const cl_int code = driver->clCreateKernelsInProgram(program, room, kernels, count);
  send_leave(connection, NULL);
  return code;
}

static cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                             const size_t* offset, const size_t* global, const size_t* local,
                             cl_uint wait_count, const cl_event* waits, cl_event* event) {
  bool has_offset = false;
  for (cl_uint i = 0; offset != NULL && dimensions <= 3 && i < dimensions; ++i) {
    has_offset |= offset[i] != 0;
  }
  int connection = -1;
  if (kernel != NULL && atomic_exchange(launched_slot(kernel, has_offset), kernel) != kernel) {
    cl_program program = NULL;
    driver->clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void*)&program, NULL);
    connection = connection_open();
    send_program(connection, program);
    if (has_offset) {
      send_sizes(connection, "offset", offset, dimensions);
      send_sizes(connection, "global", global, dimensions);
      send_sizes(connection, "local", local, dimensions);
    }
    send_enter(connection, "clEnqueueNDRangeKernel");
  }
  const cl_int code = driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                     local, wait_count, waits, event);
  send_leave(connection, NULL);
  return code;
}

// The next kernel may get the same handle.
static cl_int release_kernel(cl_kernel kernel) {
  atomic_store(launched_slot(kernel, false), NULL);
  atomic_store(launched_slot(kernel, true), NULL);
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
  send_leave(connection_open(), NULL);
  return CL_SUCCESS;
}

// Current Khronos loaders look for this name only. No property is defined yet, and older headers
// lack cl_layer_properties, which is a cl_properties.
EXPORTED cl_int clInitLayerWithProperties(cl_uint num_entries,
                                          const cl_icd_dispatch* target_dispatch,
                                          cl_uint* num_entries_ret,
                                          const cl_icd_dispatch** layer_dispatch_ret,
                                          const cl_properties* properties) {
  (void)properties;
  return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}
