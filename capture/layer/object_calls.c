#include "capture/layer/object_calls.h"

#include "capture/layer/objects.h"

static cl_mem made_memory(cl_mem memory) {
  note_made(memory, object_memory);
  return memory;
}

static cl_sampler made_sampler(cl_sampler sampler) {
  note_made(sampler, object_sampler);
  return sampler;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                            cl_int* code) {
  return made_memory(driver->clCreateBuffer(context, flags, size, host, code));
}

static cl_mem create_buffer_with(cl_context context, const cl_mem_properties* properties,
                                 cl_mem_flags flags, size_t size, void* host, cl_int* code) {
  return made_memory(
      driver->clCreateBufferWithProperties(context, properties, flags, size, host, code));
}

static cl_mem create_sub_buffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                                const void* region, cl_int* code) {
  return made_memory(driver->clCreateSubBuffer(buffer, flags, type, region, code));
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* shape, void* host, cl_int* code) {
  return made_memory(driver->clCreateImage(context, flags, format, shape, host, code));
}

static cl_mem create_image_with(cl_context context, const cl_mem_properties* properties,
                                cl_mem_flags flags, const cl_image_format* format,
                                const cl_image_desc* shape, void* host, cl_int* code) {
  return made_memory(
      driver->clCreateImageWithProperties(context, properties, flags, format, shape, host, code));
}

static cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                              size_t width, size_t height, size_t row, void* host, cl_int* code) {
  return made_memory(
      driver->clCreateImage2D(context, flags, format, width, height, row, host, code));
}

static cl_mem create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                              size_t width, size_t height, size_t depth, size_t row, size_t slice,
                              void* host, cl_int* code) {
  return made_memory(driver->clCreateImage3D(context, flags, format, width, height, depth, row,
                                             slice, host, code));
}

static cl_sampler create_sampler(cl_context context, cl_bool normalized,
                                 cl_addressing_mode addressing, cl_filter_mode filter,
                                 cl_int* code) {
  return made_sampler(driver->clCreateSampler(context, normalized, addressing, filter, code));
}

static cl_sampler create_sampler_with(cl_context context, const cl_sampler_properties* properties,
                                      cl_int* code) {
  return made_sampler(driver->clCreateSamplerWithProperties(context, properties, code));
}

static cl_kernel clone_kernel(cl_kernel original, cl_int* code) {
  cl_kernel clone = driver->clCloneKernel(original, code);
  note_clone(clone, original);
  return clone;
}

static cl_int retain_memory(cl_mem memory) {
  note_retained(memory);
  return driver->clRetainMemObject(memory);
}

static cl_int retain_sampler(cl_sampler sampler) {
  note_retained(sampler);
  return driver->clRetainSampler(sampler);
}

static cl_int retain_kernel(cl_kernel kernel) {
  note_retained(kernel);
  return driver->clRetainKernel(kernel);
}

// The record goes first: once the driver has released it, another thread may get the handle.
static cl_int release_memory(cl_mem memory) {
  note_released(memory);
  return driver->clReleaseMemObject(memory);
}

static cl_int release_sampler(cl_sampler sampler) {
  note_released(sampler);
  return driver->clReleaseSampler(sampler);
}

static cl_int release_kernel(cl_kernel kernel) {
  note_released(kernel);
  return driver->clReleaseKernel(kernel);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  const cl_int code = driver->clSetKernelArg(kernel, index, size, value);
  if (code == CL_SUCCESS) {
    note_argument(kernel, index,
                  (struct Argument){.is_set = true, .size = size, .value = (void*)value});
  }
  return code;
}

static cl_int set_svm_argument(cl_kernel kernel, cl_uint index, const void* pointer) {
  const cl_int code = driver->clSetKernelArgSVMPointer(kernel, index, pointer);
  if (code == CL_SUCCESS) note_argument(kernel, index, (struct Argument){.is_set = false});
  return code;
}

void add_object_calls(cl_icd_dispatch* table) {
  table->clCreateBuffer = create_buffer;
  table->clCreateBufferWithProperties = create_buffer_with;
  table->clCreateSubBuffer = create_sub_buffer;
  table->clCreateImage = create_image;
  table->clCreateImageWithProperties = create_image_with;
  table->clCreateImage2D = create_image_2d;
  table->clCreateImage3D = create_image_3d;
  table->clCreateSampler = create_sampler;
  table->clCreateSamplerWithProperties = create_sampler_with;
  table->clCloneKernel = clone_kernel;
  table->clRetainMemObject = retain_memory;
  table->clRetainSampler = retain_sampler;
  table->clRetainKernel = retain_kernel;
  table->clReleaseMemObject = release_memory;
  table->clReleaseSampler = release_sampler;
  table->clReleaseKernel = release_kernel;
  table->clSetKernelArg = set_argument;
  table->clSetKernelArgSVMPointer = set_svm_argument;
}
