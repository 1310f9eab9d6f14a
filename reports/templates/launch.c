{{#any_kernel}}
{{^load}}
static cl_command_queue queue;
{{/load}}
{{#load}}
static cl_command_queue queues[{{queues}}];
static cl_event events[{{launches}}];
static cl_uint event_count;
{{/load}}
{{#device_queue}}
static cl_command_queue device_queue;
{{/device_queue}}
{{#memory}}
static cl_mem objects[{{most_objects}}];
static size_t object_count;
{{/memory}}
{{#set_sampler}}
static cl_sampler samplers[2]; /* One clamps to the edge, the other to the border. */
{{/set_sampler}}
{{#values}}

/* The address and the size of an array of these values. */
#define VALUES(type, ...) (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})
{{/values}}
{{#set_argument}}

static void set_argument(cl_kernel kernel, cl_uint index, const void *value, size_t size) {
  check(clSetKernelArg(kernel, index, size, value), "clSetKernelArg");
}
{{/set_argument}}
{{#memory}}

static void set_memory(cl_kernel kernel, cl_uint index, cl_mem object) {
  objects[object_count++] = object;
  set_argument(kernel, index, &object, sizeof object);
}
{{/memory}}
{{#set_buffer}}

/* The pattern is repeated to fill the buffer. Without one, the buffer holds zeros. */
static void set_buffer(cl_kernel kernel, cl_uint index, size_t size, const void *pattern, size_t pattern_size) {
  cl_int status;
  char *bytes = allocate(size);
  for (size_t i = 0; pattern && i < size; i++) bytes[i] = ((const char *)pattern)[i % pattern_size];
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size, bytes, &status);
  check(status, "clCreateBuffer");
  free(bytes);
  set_memory(kernel, index, buffer);
}
{{/set_buffer}}
{{#set_image}}

static void set_image(cl_kernel kernel, cl_uint index, cl_mem_flags access, cl_channel_order order,
                      cl_channel_type type, cl_image_desc shape, const void *pattern, size_t pattern_size) {
  static char bytes[{{most_texels}} * sizeof(cl_float4)];
  const cl_image_format format = {order, type};
  void *texels = bytes;
  cl_int status;
  for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = pattern ? ((const char *)pattern)[i % pattern_size] : 0;
{{#image_buffer}}
  if (shape.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    shape.buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                  shape.image_width * sizeof(cl_float4), bytes, &status);
    check(status, "clCreateBuffer");
    objects[object_count++] = shape.buffer;
    texels = NULL;
  }
{{/image_buffer}}
  cl_mem image = clCreateImage(context, access | (texels ? CL_MEM_COPY_HOST_PTR : 0), &format, &shape, texels, &status);
  check(status, "clCreateImage");
  set_memory(kernel, index, image);
}
{{/set_image}}
{{#set_sampler}}

static void set_sampler(cl_kernel kernel, cl_uint index, cl_addressing_mode mode) {
  cl_int status = CL_SUCCESS;
  cl_sampler *sampler = &samplers[mode == CL_ADDRESS_CLAMP];
  if (!*sampler) *sampler = clCreateSampler(context, CL_FALSE, mode, CL_FILTER_NEAREST, &status);
  check(status, "clCreateSampler");
  set_argument(kernel, index, sampler, sizeof *sampler);
}
{{/set_sampler}}
{{#set_pipe}}

static void set_pipe(cl_kernel kernel, cl_uint index, cl_uint packet_size, cl_uint packets) {
  cl_int status;
  cl_mem object = clCreatePipe(context, 0, packet_size, packets, NULL, &status);
  check(status, "clCreatePipe");
  set_memory(kernel, index, object);
}
{{/set_pipe}}
{{#set_queue}}

static void set_queue(cl_kernel kernel, cl_uint index) {
  set_argument(kernel, index, &device_queue, sizeof device_queue);
}
{{/set_queue}}

{{#load}}
/* Launches go to the queues in turn. The host waits only when all are enqueued. */
static void launch(cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                   const size_t *local) {
  cl_int status;
  enter("launch");
  if (event_count < {{queues}}) {
    queues[event_count] = clCreateCommandQueue(context, device, {{#out_of_order}}CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE{{/out_of_order}}{{^out_of_order}}0{{/out_of_order}}, &status);
    check(status, "clCreateCommandQueue");
  }
  cl_command_queue queue = queues[event_count % {{queues}}];
  check(clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, 0, NULL, &events[event_count++]),
        "clEnqueueNDRangeKernel");
  check(clFlush(queue), "clFlush");
}

static void wait_for_launches(void) {
  if (event_count > 0) check(clWaitForEvents(event_count, events), "clWaitForEvents");
  while (event_count > 0) check(clReleaseEvent(events[--event_count]), "clReleaseEvent");
}

static void end_launches(void) {
{{^release_early}}
  for (int i = 0; i < {{queues}}; i++) check(clFinish(queues[i]), "clFinish");
  wait_for_launches();
{{/release_early}}
  enter("release");
{{#memory}}
  while (object_count > 0) check(clReleaseMemObject(objects[--object_count]), "clReleaseMemObject");
{{/memory}}
  for (int i = 0; i < {{queues}}; i++) check(clReleaseCommandQueue(queues[i]), "clReleaseCommandQueue");
}
{{/load}}
{{^load}}
static void launch(cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                   const size_t *local) {
  enter("launch");
  check(clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, 0, NULL, NULL),
        "clEnqueueNDRangeKernel");
  check(clFinish(queue), "clFinish");
}
{{#check_code}}

{{check_code}}
{{/check_code}}
{{/load}}

static void run_kernel(cl_kernel kernel) {
  char name[1024] = "";
  enter("args");
  check(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL), "clGetKernelInfo");
{{#kernels}}
{{#load}}
  for (int i = 0; i < {{launches}} && strcmp(name, {{name}}) == 0; i++) {
{{#release_early}}
    if (i == 0) wait_for_launches();
{{/release_early}}
{{/load}}
{{^load}}
  if (strcmp(name, {{name}}) == 0) {
{{/load}}
{{#arguments}}
    {{call}}; /* {{declaration}} */
{{#is_checked}}
    cl_mem result = objects[object_count - 1];
{{/is_checked}}
{{/arguments}}
{{#checks_output}}
    FILE *output = capture_output();
{{/checks_output}}
    launch(kernel, {{dimensions}}, {{offset}}, {{global}}, {{local}});
{{#checks_output}}
    check_output(output);
{{/checks_output}}
{{#checks_value}}
    check_value(result);
{{/checks_value}}
{{^load}}
{{#memory}}
    enter("release");
    while (object_count > 0) check(clReleaseMemObject(objects[--object_count]), "clReleaseMemObject");
{{/memory}}
{{/load}}
{{#load}}
    if (event_count == {{launches}}) end_launches();
{{/load}}
  }
{{/kernels}}
}

{{/any_kernel}}
/* Releases the program too. */
static void run_kernels(cl_program program) {
  cl_uint count = 0;
  enter("kernel");
  check(clCreateKernelsInProgram(program, 0, NULL, &count), "clCreateKernelsInProgram");
  cl_kernel *kernels = allocate(count * sizeof *kernels);
  if (count > 0) check(clCreateKernelsInProgram(program, count, kernels, NULL), "clCreateKernelsInProgram");
{{#any_kernel}}

{{^load}}
  cl_int made;
  queue = clCreateCommandQueue(context, device, 0, &made);
  check(made, "clCreateCommandQueue");
{{/load}}
{{#device_queue}}
  const cl_queue_properties on_device[] = {
      CL_QUEUE_PROPERTIES,
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT, 0};
  cl_uint most_queues = 0;
  cl_int status = clGetDeviceInfo(device, CL_DEVICE_MAX_ON_DEVICE_QUEUES, sizeof most_queues, &most_queues, NULL);
  if (status == CL_SUCCESS && most_queues > 0) {
    device_queue = clCreateCommandQueueWithProperties(context, device, on_device, &status);
    check(status, "clCreateCommandQueueWithProperties");
  }
{{/device_queue}}
  for (cl_uint i = 0; i < count; i++) run_kernel(kernels[i]);
{{/any_kernel}}

  enter("release");
  for (cl_uint i = 0; i < count; i++) check(clReleaseKernel(kernels[i]), "clReleaseKernel");
  free(kernels);
{{#set_sampler}}
  for (int i = 0; i < 2; i++)
    if (samplers[i]) check(clReleaseSampler(samplers[i]), "clReleaseSampler");
{{/set_sampler}}
{{#device_queue}}
  if (device_queue) check(clReleaseCommandQueue(device_queue), "clReleaseCommandQueue");
{{/device_queue}}
  check(clReleaseProgram(program), "clReleaseProgram");
{{#any_kernel}}
{{#release_early}}
  wait_for_launches();
{{/release_early}}
{{^load}}
  check(clReleaseCommandQueue(queue), "clReleaseCommandQueue");
{{/load}}
{{/any_kernel}}
}
