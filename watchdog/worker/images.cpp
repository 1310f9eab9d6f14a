#include "watchdog/worker/images.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace clstress::worker {
namespace {

cl_mem_flags image_flags(const KernelArgument& argument) {
  if (argument.access == "write_only") return CL_MEM_WRITE_ONLY;
  return argument.access == "read_write" ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
}

cl_image_format image_format(const ImageLayout& image) {
  return {opencl_code(image.order), opencl_code(image.type)};
}

cl_image_desc image_shape(const ArgumentPlan& plan) {
  const std::string& type = plan.argument.type;
  const auto [width, height, depth] = plan.image.size;
  const bool array = contains(type, "array");
  const bool is_line = type.starts_with("image1d");
  cl_image_desc shape{};
  shape.image_width = width;
  shape.image_height = is_line ? 1 : height;
  shape.image_depth = type.starts_with("image3d") ? depth : 1;
  shape.image_array_size = !array ? 1 : is_line ? height : depth;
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

bool can_make_image(const Session& session, const ArgumentPlan& plan) {
  const KernelArgument& argument = plan.argument;
  if (contains(argument.type, "msaa")) return false;
  const cl_mem_flags flags = image_flags(argument);
  const cl_mem_object_type type = image_shape(plan).image_type;
  cl_uint count = 0;
  clGetSupportedImageFormats(session.context, flags, type, 0, nullptr, &count);
  if (count == 0) return false;
  std::vector<cl_image_format> formats(count);
  clGetSupportedImageFormats(session.context, flags, type, count, formats.data(), nullptr);
  return std::ranges::any_of(formats, [wanted = image_format(plan.image)](cl_image_format format) {
    return format.image_channel_order == wanted.image_channel_order &&
           format.image_channel_data_type == wanted.image_channel_data_type;
  });
}

cl_mem make_image(JobState& job, const ArgumentPlan& plan) {
  const KernelArgument& argument = plan.argument;
  cl_context context = job.session.context;
  std::vector<char> texels(plan.bytes);
  for (std::size_t i = 0; !plan.pattern.empty() && i < texels.size(); ++i) {
    texels[i] = plan.pattern[i % plan.pattern.size()];
  }
  const cl_image_format format = image_format(plan.image);
  cl_image_desc shape = image_shape(plan);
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

std::string read_image(cl_command_queue queue, cl_mem image, const ImageLayout& layout) {
  const std::array<std::size_t, 3> origin{};
  const std::array<std::size_t, 3> region{layout.size[0], layout.size[1], layout.size[2]};
  std::string texels(layout.bytes(), '\0');
  check(clEnqueueReadImage(queue, image, CL_TRUE, origin.data(), region.data(), 0, 0, texels.data(),
                           0, nullptr, nullptr),
        "clEnqueueReadImage");
  return texels;
}

}  // namespace clstress::worker
