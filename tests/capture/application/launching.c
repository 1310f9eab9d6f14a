// An OpenCL application that launches kernels in the ways that real ones do. It exits with status 4
// if an event or a result is not what it should be; only that of `nearest` may be wrong.
//   launching_application FOLDER    the folder of kernels.cl, which stands beside this file
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>

enum { items = 64 };

static cl_device_id device;
static cl_context context;
static cl_program program;
static cl_command_queue queue;
static const size_t all_items = items;

static void require(cl_int code) {
  if (code == CL_SUCCESS) return;
  fprintf(stderr, "OpenCL error %d\n", code);
  exit(3);
}

static void expect(int holds) {
  if (!holds) exit(4);
}

static cl_mem counting_buffer(cl_mem_flags flags, int count) {
  int* numbers = malloc(count * sizeof *numbers);
  for (int i = 0; i < count; ++i) numbers[i] = i;
  cl_mem buffer =
      clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, count * sizeof *numbers, numbers, NULL);
  free(numbers);
  return buffer;
}

static void set_object(cl_kernel kernel, cl_uint index, void* object) {
  require(clSetKernelArg(kernel, index, sizeof object, (const void*)&object));
}

static cl_kernel kernel_with(const char* name, cl_mem first) {
  cl_kernel kernel = clCreateKernel(program, name, NULL);
  set_object(kernel, 0, first);
  return kernel;
}

static void launch(cl_kernel kernel) {
  require(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &all_items, NULL, 0, NULL, NULL));
}

static int element(cl_mem buffer, size_t index) {
  int value = 0;
  require(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 4 * index, 4, &value, 0, NULL, NULL));
  return value;
}

static void launch_with_every_kind_of_argument(void) {
  static int host[items + 8];
  host[9] = 1;
  cl_mem out = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof host, host, NULL);
  const cl_buffer_region region = {1024, 1024};
  cl_mem part = clCreateSubBuffer(counting_buffer(CL_MEM_HOST_NO_ACCESS, 512), 0,
                                  CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
  const struct {
    cl_int factor;
    cl_float unused;
  } scale = {2, 0.1F};
  const size_t offset = 8, group = 16;
  for (int i = 0; i < 5; ++i) {
    cl_kernel kernel = kernel_with("add", out);
    set_object(kernel, 1, out);
    set_object(kernel, 2, part);
    set_object(kernel, 3, NULL);
    require(clSetKernelArg(kernel, 4, sizeof scale, &scale));
    require(clSetKernelArg(kernel, 5, group * sizeof(cl_int), NULL));
    require(clEnqueueNDRangeKernel(queue, kernel, 1, &offset, &all_items, &group, 0, NULL, NULL));
    require(clReleaseKernel(kernel));
  }
  expect(element(out, 9) == 1 + 5 * 2 * 265);
}

static void launch_with_images(void) {
  unsigned char texels[3][5];
  for (int i = 0; i < 15; ++i) texels[i / 5][i % 5] = (unsigned char)(17 * i);
  const cl_image_format grey = {CL_R, CL_UNORM_INT8}, colour = {CL_BGRA, CL_UNORM_INT8};
  cl_kernel kernel = kernel_with(
      "shift", clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &grey, 5, 3, 0, texels, NULL));
  set_object(kernel, 1, clCreateImage2D(context, CL_MEM_WRITE_ONLY, &colour, 5, 3, 0, NULL, NULL));
  set_object(kernel, 2,
             clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, NULL));
  const size_t sides[] = {5, 3};
  require(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, sides, NULL, 0, NULL, NULL));
}

static void launch_behind_a_user_event(void) {
  cl_mem buffer = counting_buffer(0, items);
  cl_event gate = clCreateUserEvent(context, NULL);
  require(clEnqueueNDRangeKernel(queue, kernel_with("gated", buffer), 1, NULL, &all_items, NULL, 1,
                                 &gate, NULL));
  require(clSetUserEventStatus(gate, CL_COMPLETE));
  expect(element(buffer, 3) == 4);
}

static void launch_chained(cl_event event, cl_int status, void* launched) {
  expect(event != NULL && status == CL_COMPLETE);
  launch(kernel_with("chained", counting_buffer(0, items)));
  sem_post(launched);
}

static void launch_from_a_callback(void) {
  static sem_t launched;
  sem_init(&launched, 0, 0);
  cl_event marker = NULL;
  require(clEnqueueMarker(queue, &marker));
  require(clSetEventCallback(marker, CL_COMPLETE, launch_chained, &launched));
  require(clFlush(queue));
  sem_wait(&launched);
}

static void* launch_a_clone_out_of_order(void* unused) {
  cl_command_queue own =
      clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
  cl_mem buffer = counting_buffer(0, items);
  const int seven = 7;
  cl_event filled = NULL, done = NULL;
  require(clEnqueueFillBuffer(own, buffer, &seven, 4, 0, sizeof(cl_int[items]), 0, NULL, &filled));
  require(clEnqueueNDRangeKernel(own, clCloneKernel(kernel_with("twice", buffer), NULL), 1, NULL,
                                 &all_items, NULL, 1, &filled, &done));
  require(clWaitForEvents(1, &done));
  cl_command_type type = 0;
  require(clGetEventInfo(done, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
  expect(type == CL_COMMAND_NDRANGE_KERNEL && element(buffer, 5) == 14);
  return unused;
}

int main(int argc, char** argv) {
  expect(argc == 2);
  cl_platform_id platform = NULL;
  require(clGetPlatformIDs(1, &platform, NULL));
  require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  const char* source = "#define KERNELS \"kernels.cl\"\n#include KERNELS\n";
  char options[4096];
  snprintf(options, sizeof options, "-I \"%s\"", argv[1]);
  program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  require(clBuildProgram(program, 0, NULL, options, NULL, NULL));

  launch_with_every_kind_of_argument();
  launch_with_images();
  launch_behind_a_user_event();
  launch_from_a_callback();
  pthread_t thread;  // NOLINT(cppcoreguidelines-init-variables): its type is opaque.
  pthread_create(&thread, NULL, launch_a_clone_out_of_order, NULL);
  launch(kernel_with("nearest", counting_buffer(0, items)));
  launch(kernel_with("racy", counting_buffer(0, items)));
  launch(kernel_with("large", counting_buffer(0, 1 << 16)));
  pthread_join(thread, NULL);
  require(clFinish(queue));
  return 0;
}
