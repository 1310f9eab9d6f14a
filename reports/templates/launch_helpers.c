{{#device_queue}}
static cl_command_queue device_queue;
{{/device_queue}}
{{#keeps_objects}}
static cl_mem objects[{{most_objects}}];
static size_t object_count;
{{/keeps_objects}}
{{#values}}

/* The address and the size of an array of these values. */
#define VALUES(type, ...) (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})
{{/values}}
{{#has_arguments}}

static void set_argument(cl_uint index, const void *value, size_t size) {
  STEP(status = clSetKernelArg(kernel, index, size, value));
}
{{/has_arguments}}
{{#set_buffer}}

/* The pattern is repeated to fill the buffer. Without one, the buffer holds zeros. */
static cl_mem set_buffer(cl_uint index, size_t size, const void *pattern, size_t length) {
  char *bytes = calloc(size, 1);
  if (!bytes) err(2, "calloc");
  for (size_t i = 0; pattern && i < size; i++) bytes[i] = ((const char *)pattern)[i % length];
  STEP(cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, bytes, &status));
  free(bytes);
  set_argument(index, &buffer, sizeof buffer);
  return {{#keeps_objects}}objects[object_count++] = {{/keeps_objects}}buffer;
}
{{/set_buffer}}
{{#set_image}}

static cl_mem set_image(cl_uint index, cl_mem_flags flags, cl_image_format format,
                        cl_image_desc shape, size_t size, const void *pattern, size_t length) {
  char *texels = calloc(size, 1);
  if (!texels) err(2, "calloc");
  for (size_t i = 0; pattern && i < size; i++) texels[i] = ((const char *)pattern)[i % length];
{{#image_buffer}}
  if (shape.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    STEP(shape.buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, texels, &status));
    texels = NULL;
  }
  if (texels) flags |= CL_MEM_COPY_HOST_PTR;
{{/image_buffer}}
{{^image_buffer}}
  flags |= CL_MEM_COPY_HOST_PTR;
{{/image_buffer}}
  STEP(cl_mem image = clCreateImage(context, flags, &format, &shape, texels, &status));
  set_argument(index, &image, sizeof image);
  return {{#keeps_objects}}objects[object_count++] = {{/keeps_objects}}image;
}
{{/set_image}}
{{#set_sampler}}

static void set_sampler(cl_uint index, cl_bool normalised, cl_uint addressing, cl_uint filter) {
  STEP(cl_sampler sampler = clCreateSampler(context, normalised, addressing, filter, &status));
  set_argument(index, &sampler, sizeof sampler);
}
{{/set_sampler}}
{{#set_pipe}}

static void set_pipe(cl_uint index, cl_uint packet_size, cl_uint packets) {
  STEP(cl_mem object = clCreatePipe(context, 0, packet_size, packets, NULL, &status));
  set_argument(index, &object, sizeof object);
}
{{/set_pipe}}
