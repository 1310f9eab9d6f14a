// Adds an image and its sampler to a kernel's arguments, most often with a padded or narrow value
// before, between or after them.
//
// before: kernel void k(global float *p) { p[0] = 1; }
// after:  kernel void k(global float *p, read_only image2d_t image1, sampler_t sampler1) {
//     p[get_global_id(0)] += read_imagef(image1, sampler1, (int2)((int)get_global_id(0))).w;
//     p[0] = 1;
//   }
#include "mutators/families/arg_order/argument_position.hpp"

namespace clstress::arg_order {
namespace {

// Every device with images takes 16 samplers, and more images than that.
constexpr int most_opaque_arguments = 14;

}  // namespace

bool add_image_argument(Mutation& m) {
  const std::optional<ArgumentPosition> position = pick_position(m);
  if (!position || !m.supports("__opencl_c_images")) return false;
  if (std::ranges::count_if(parameters_of(position->kernel), is_opaque) > most_opaque_arguments) {
    return false;
  }
  const std::string image = m.fresh("image");
  const std::string sampler = m.fresh("sampler");
  const bool is_volume = m.random.chance(0.25);
  Arguments arguments;
  arguments.declarations = {fmt::format("read_only image{}d_t {}", is_volume ? 3 : 2, image),
                            "sampler_t " + sampler};
  const std::string texel =
      fmt::format("read_imagef({}, {}, (int{})((int)get_global_id(0))).{}", image, sampler,
                  is_volume ? 4 : 2, m.one_of({"x", "y", "z", "w"}));
  arguments.uses.push_back(use_of(m, *position, texel, float_type));
  if (m.random.chance(0.8)) {
    append_value(m, *position, arguments,
                 m.random.chance(0.6) ? argument_scalar(m).with_width(3) : small_scalar(m));
  }
  m.random.shuffle(arguments.declarations);
  add_arguments(m, *position, arguments);
  return true;
}

}  // namespace clstress::arg_order
