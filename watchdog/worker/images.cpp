#include "watchdog/worker/images.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace clstress::worker {
namespace {

constexpr std::size_t texel_bytes = 16;

cl_mem_flags image_flags(const KernelArgument& argument) {
  if (argument.access == "write_only") return CL_MEM_WRITE_ONLY;
  return argument.access == "read_write" ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
}

cl_image_format image_format(const KernelArgument& argument) {
  if (contains(argument.type, "depth")) return {CL_DEPTH, CL_FLOAT};
  if (argument.channel == ScalarKind::signed_integer) return {CL_RGBA, CL_SIGNED_INT32};
  if (argument.channel == ScalarKind::unsigned_integer) return {CL_RGBA, CL_UNSIGNED_INT32};
  return {CL_RGBA, CL_FLOAT};
}

cl_image_desc image_shape(const std::string& type) {
  const bool array = contains(type, "array");
  cl_image_desc shape{};
  shape.image_width = image_side;
  shape.image_height = type.starts_with("image1d") ? 1 : image_side;
  shape.image_depth = type.starts_with("image3d") ? image_layers : 1;
  shape.image_array_size = array ? image_layers : 1;
  if (type.starts_with("image3d")) {
    shape.image_type = CL_MEM_OBJECT_IMAGE3D;
  } else if (type.starts_with("image2d")) {
    shape.image_type = array ? CL_MEM_OBJECT_IMAGE2D_ARRAY : CL_MEM_OBJECT_IMAGE2D;
  } else if (contains(type, "buffer")) {
    shape.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER;
  } else {
    shape.image_type = array ? CL_MEM_OBJECT_IMAGE1D_ARRAY : CL_MEM_OBJECT_IMAGE1D;
  }
  return shape;
}

}  // namespace

bool can_make_image(const Session& session, const KernelArgument& argument) {
  if (contains(argument.type, "msaa")) return false;
  const cl_mem_flags flags = image_flags(argument);
  const cl_mem_object_type type = image_shape(argument.type).image_type;
  cl_uint count = 0;
  clGetSupportedImageFormats(session.context, flags, type, 0, nullptr, &count);
  if (count == 0) return false;
  std::vector<cl_image_format> formats(count);
  clGetSupportedImageFormats(session.context, flags, type, count, formats.data(), nullptr);
  return std::ranges::any_of(formats, [wanted = image_format(argument)](cl_image_format format) {
    return format.image_channel_order == wanted.image_channel_order &&
           format.image_channel_data_type == wanted.image_channel_data_type;
  });
}

cl_mem make_image(JobState& job, const ArgumentPlan& plan) {
  const KernelArgument& argument = plan.argument;
  cl_context context = job.session.context;
  std::vector<char> texels(image_side * image_side * image_layers * texel_bytes);
  for (std::size_t i = 0; !plan.pattern.empty() && i < texels.size(); ++i) {
    texels[i] = plan.pattern[i % plan.pattern.size()];
  }
  const cl_image_format format = image_format(argument);
  cl_image_desc shape = image_shape(argument.type);
  if (shape.image_type != CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    return job.arguments.make("clCreateImage", clCreateImage, context,
                              image_flags(argument) | CL_MEM_COPY_HOST_PTR, &format, &shape,
                              texels.data());
  }
  shape.buffer =
      job.arguments.make("clCreateBuffer", clCreateBuffer, context,
                         CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, texels.size(), texels.data());
  return job.arguments.make("clCreateImage", clCreateImage, context, image_flags(argument), &format,
                            &shape, nullptr);
}

std::string read_image(cl_command_queue queue, cl_mem image, const KernelArgument& argument) {
  const cl_image_desc shape = image_shape(argument.type);
  const std::array<std::size_t, 3> origin{};
  std::array region{shape.image_width, shape.image_height, shape.image_depth};
  region.at(argument.type.starts_with("image1d") ? 1 : 2) *= shape.image_array_size;
  const bool is_depth = image_format(argument).image_channel_order == CL_DEPTH;
  std::string texels(region[0] * region[1] * region[2] * (is_depth ? sizeof(float) : texel_bytes),
                     '\0');
  check(clEnqueueReadImage(queue, image, CL_TRUE, origin.data(), region.data(), 0, 0, texels.data(),
                           0, nullptr, nullptr),
        "clEnqueueReadImage");
  return texels;
}

}  // namespace clstress::worker
