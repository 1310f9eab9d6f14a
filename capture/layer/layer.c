// An OpenCL loader layer that announces each call that may reach a compiler, and changes nothing.
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "capture/layer/connection.h"
#include "capture/layer/launches.h"
#include "capture/layer/object_calls.h"
#include "capture/layer/objects.h"

#define EXPORTED __attribute__((visibility("default")))

const cl_icd_dispatch* driver;

static void send_program(int connection, cl_program program) {
  send_handle(connection, "program", program);
}

// `form` is CL_PROGRAM_SOURCE or CL_PROGRAM_IL. Returns whether the program has that form.
static bool send_code(int connection, const char* key, cl_program program, cl_program_info form) {
  size_t size = 0;
  if (program != NULL) driver->clGetProgramInfo(program, form, 0, NULL, &size);
  char* code = size != 0 ? malloc(size) : NULL;
  if (code == NULL || driver->clGetProgramInfo(program, form, size, code, NULL) != CL_SUCCESS) {
    size = 0;
  }
  if (form == CL_PROGRAM_SOURCE && size != 0 && code[size - 1] == 0) --size;
  send_bytes(connection, key, code, size);
  free(code);
  return size != 0;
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
  if (!send_code(connection, "source", program, CL_PROGRAM_SOURCE)) {
    send_code(connection, "spirv", program, CL_PROGRAM_IL);
  }
  clear_histories(program);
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
    send_code(connection, "header-source", headers[i], CL_PROGRAM_SOURCE);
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
  send_text(connection, "options", options);
  send_enter(connection, "clLinkProgram");
  cl_program program = driver->clLinkProgram(context, count, devices, options, input_count, inputs,
                                             notify, data, code);
  clear_histories(program);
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
  struct KernelHistory* history = name != NULL ? history_named(program, name) : NULL;
  const bool is_first = history != NULL && !atomic_exchange(&history->was_made, true);
  const int connection = is_first ? enter_with(program, "clCreateKernel") : -1;
  cl_kernel kernel = driver->clCreateKernel(program, name, code);
  send_leave(connection, NULL);
  note_kernel(kernel, history);
  return kernel;
}

static cl_int create_kernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
  struct KernelHistory* all = history_named(program, "");
  const bool is_first =
      all != NULL && !atomic_exchange(&all->was_made, kernels != NULL || all->was_made);
  const int connection = is_first ? enter_with(program, "clCreateKernelsInProgram") : -1;
  cl_uint made = 0;
  const cl_int code = driver->clCreateKernelsInProgram(program, room, kernels, &made);
  send_leave(connection, NULL);
  if (code != CL_SUCCESS) return code;
  if (count != NULL) *count = made;
  for (cl_uint i = 0; kernels != NULL && i < made; ++i) {
    size_t size = 0;
    driver->clGetKernelInfo(kernels[i], CL_KERNEL_FUNCTION_NAME, 0, NULL, &size);
    char* name = calloc(size + 1, 1);
    if (name == NULL) continue;
    driver->clGetKernelInfo(kernels[i], CL_KERNEL_FUNCTION_NAME, size, name, NULL);
    note_kernel(kernels[i], history_named(program, name));
    free(name);
  }
  return code;
}

// ocl-icd cuts the variable at its first colon as it reads it, so child processes would lose this
// layer, which is the last.
static void restore_layers_variable(void) {
  const char* whole = getenv(CAPTURE_LAYERS_VARIABLE);
  const char* left = getenv("OPENCL_LAYERS");
  if (whole == NULL || left == NULL) return;
  const size_t length = strlen(left);
  if (strncmp(whole, left, length) == 0 && whole[length] == ':') setenv("OPENCL_LAYERS", whole, 1);
}

static void announce_process(void) {
  const int connection = connection_open();
  for (char** variable = environ; variable != NULL && *variable != NULL; ++variable) {
    send_text(connection, "variable", *variable);
  }
  send_leave(connection, NULL);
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
  static cl_icd_dispatch ours = {.clBuildProgram = build_program,
                                 .clGetProgramInfo = program_info,
                                 .clCreateKernel = create_kernel,
                                 .clCreateKernelsInProgram = create_kernels,
                                 .clEnqueueNDRangeKernel = enqueue_kernel,
                                 .clEnqueueTask = enqueue_task,
                                 .clCreateUserEvent = create_user_event,
                                 .clSetUserEventStatus = set_user_event,
                                 .clSetEventCallback = set_event_callback,
                                 .clCompileProgram = compile_program,
                                 .clLinkProgram = link_program};
  const cl_uint entries = sizeof ours / sizeof(void*);
  const cl_uint needed = offsetof(cl_icd_dispatch, clLinkProgram) / sizeof(void*) + 1;
  if (num_entries < needed) return CL_INVALID_VALUE;
  driver = target_dispatch;
  add_object_calls(&ours);
  prepare_objects();
  *num_entries_ret = num_entries < entries ? num_entries : entries;
  *layer_dispatch_ret = &ours;
  restore_layers_variable();
  announce_process();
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
