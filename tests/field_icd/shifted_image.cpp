// A float3 takes up more of the argument block than the runtime thinks, so the kernel finds
// another, blank image where a later 2D image should be.
#include <array>
#include <vector>

#include "tests/field_icd/field_icd.hpp"

namespace field_icd {
namespace {

std::string type_of(cl_kernel kernel, cl_uint index) {
  std::array<char, 256> name{};
  real.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, name.size(), name.data(),
                          nullptr);
  return name.data();
}

cl_mem blank_image(cl_kernel kernel) {
  constexpr std::size_t side = 16;
  cl_context context = nullptr;
  real.clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(cl_context), static_cast<void*>(&context),
                       nullptr);
  const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT32};
  const cl_image_desc shape{
      .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = side, .image_height = side};
  std::vector<cl_uint4> zeros(side * side);
  return real.clCreateImage(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, &format, &shape,
                            zeros.data(), nullptr);
}

cl_int set_shifted(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  for (cl_uint earlier = 0; earlier < index && type_of(kernel, index) == "image2d_t"; ++earlier) {
    if (type_of(kernel, earlier) != "float3") continue;
    cl_mem blank = blank_image(kernel);
    return real.clSetKernelArg(kernel, index, size, static_cast<const void*>(&blank));
  }
  return real.clSetKernelArg(kernel, index, size, value);
}

}  // namespace

void shift_image_after_float3(cl_icd_dispatch& table) { table.clSetKernelArg = set_shifted; }

}  // namespace field_icd
