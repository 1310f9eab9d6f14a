#include "capture/layer/memory.h"

#include <stdlib.h>

// For a property of up to 64 bits, on a little-endian host. It is 0 when the driver refuses.
static uint64_t memory_number(cl_mem memory, cl_mem_info key, size_t size) {
  uint64_t number = 0;
  driver->clGetMemObjectInfo(memory, key, size, &number, NULL);
  return number;
}

static size_t image_number(cl_mem image, cl_image_info key) {
  size_t number = 0;
  driver->clGetImageInfo(image, key, sizeof number, &number, NULL);
  return number;
}

static cl_uint sampler_number(cl_sampler sampler, cl_sampler_info key) {
  cl_uint number = 0;
  driver->clGetSamplerInfo(sampler, key, sizeof number, &number, NULL);
  return number;
}

static void describe_image(cl_mem image, uint64_t type, struct CapturedArgument* described) {
  cl_image_format format = {0, 0};
  driver->clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
  described->channel_order = format.image_channel_order;
  described->channel_type = format.image_channel_data_type;
  uint64_t* region = described->region;
  region[0] = image_number(image, CL_IMAGE_WIDTH);
  region[1] = region[2] = 1;
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
    region[1] = image_number(image, CL_IMAGE_ARRAY_SIZE);
  } else if (type != CL_MEM_OBJECT_IMAGE1D && type != CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    region[1] = image_number(image, CL_IMAGE_HEIGHT);
  }
  if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY) region[2] = image_number(image, CL_IMAGE_ARRAY_SIZE);
  if (type == CL_MEM_OBJECT_IMAGE3D) region[2] = image_number(image, CL_IMAGE_DEPTH);
  described->bytes = region[0] * region[1] * region[2] * image_number(image, CL_IMAGE_ELEMENT_SIZE);
}

static struct CapturedArgument describe_memory(cl_mem memory) {
  const uint64_t type = memory_number(memory, CL_MEM_TYPE, sizeof(cl_mem_object_type));
  struct CapturedArgument described = {
      .kind = type == CL_MEM_OBJECT_BUFFER ? captured_buffer : captured_image,
      .bytes = memory_number(memory, CL_MEM_SIZE, sizeof(size_t)),
      .handle = (uintptr_t)memory};
  if (described.kind == captured_image) describe_image(memory, type, &described);
  // An image may be made from a buffer, which may be a sub-buffer.
  for (cl_mem parent = memory; parent != NULL;) {
    cl_mem child = parent;
    described.root = (uintptr_t)child;
    described.origin += memory_number(child, CL_MEM_OFFSET, sizeof(size_t));
    parent = NULL;
    driver->clGetMemObjectInfo(child, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), (void*)&parent,
                               NULL);
  }
  if (described.bytes == 0) described.kind = captured_unknown;
  return described;
}

struct CapturedArgument describe_argument(const struct Argument* argument) {
  if (argument->object == object_memory) return describe_memory(*(cl_mem*)argument->value);
  if (argument->object == object_sampler) {
    cl_sampler sampler = *(cl_sampler*)argument->value;
    return (struct CapturedArgument){
        .kind = captured_sampler,
        .normalized = sampler_number(sampler, CL_SAMPLER_NORMALIZED_COORDS),
        .addressing = sampler_number(sampler, CL_SAMPLER_ADDRESSING_MODE),
        .filter = sampler_number(sampler, CL_SAMPLER_FILTER_MODE)};
  }
  return (struct CapturedArgument){.kind = !argument->is_set         ? captured_unknown
                                           : argument->value == NULL ? captured_null
                                                                     : captured_value,
                                   .bytes = argument->size};
}

static const size_t first_texel[3];

static cl_int read_through_copy(cl_command_queue queue, cl_mem memory, const size_t* region,
                                size_t size, void* bytes) {
  cl_context context = NULL;
  driver->clGetMemObjectInfo(memory, CL_MEM_CONTEXT, sizeof(cl_context), (void*)&context, NULL);
  cl_int code = CL_SUCCESS;
  cl_mem copy = driver->clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &code);
  if (code != CL_SUCCESS) return code;
  cl_event copied = NULL;
  code = region != NULL
             ? driver->clEnqueueCopyImageToBuffer(queue, memory, copy, first_texel, region, 0, 0,
                                                  NULL, &copied)
             : driver->clEnqueueCopyBuffer(queue, memory, copy, 0, 0, size, 0, NULL, &copied);
  if (code == CL_SUCCESS) {
    code = driver->clEnqueueReadBuffer(queue, copy, CL_TRUE, 0, size, bytes, 1, &copied, NULL);
    driver->clReleaseEvent(copied);
  }
  driver->clReleaseMemObject(copy);
  return code;
}

void* read_memory(cl_command_queue queue, cl_mem memory, const struct CapturedArgument* described) {
  const size_t size = described->bytes;
  void* bytes = malloc(size);
  if (bytes == NULL) return NULL;
  const bool is_image = described->kind == captured_image;
  const size_t region[] = {described->region[0], described->region[1], described->region[2]};
  const uint64_t flags = memory_number(memory, CL_MEM_FLAGS, sizeof(cl_mem_flags));
  cl_int code = CL_SUCCESS;
  if ((flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) != 0) {
    code = read_through_copy(queue, memory, is_image ? region : NULL, size, bytes);
  } else if (is_image) {
    code = driver->clEnqueueReadImage(queue, memory, CL_TRUE, first_texel, region, 0, 0, bytes, 0,
                                      NULL, NULL);
  } else {
    code = driver->clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, size, bytes, 0, NULL, NULL);
  }
  if (code == CL_SUCCESS) return bytes;
  free(bytes);
  return NULL;
}
