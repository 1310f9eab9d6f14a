#include "mutators/mutator.hpp"

namespace clstress::images {

MutatorFunction read_value_from_image, write_value_to_image, update_image_in_place, query_image,
    change_sampler, sample_in_helper, read_mipmap;

Family table() {
  return {
      {"read-value-from-image", read_value_from_image, Intent::valid,
       "Adds a pixel of an image of any type to a value, with or without a sampler", 1.5},
      {"write-value-to-image", write_value_to_image, Intent::valid,
       "Writes a value to an image of any type"},
      {"update-image-in-place", update_image_in_place, Intent::valid,
       "Writes a read_write image, fences it, and reads it back", 0.7},
      {"query-image", query_image, Intent::valid,
       "Makes a statement depend on an image's size or format", 0.7},
      {"change-sampler", change_sampler, Intent::valid,
       "Gives an image read another sampler: an argument, or a constant of the kernel or program",
       0.4},
      {"sample-in-helper", sample_in_helper, Intent::valid,
       "Passes an image and different samplers to a helper that gathers pixels in a loop"},
      {"read-mipmap", read_mipmap, Intent::valid,
       "Reads an image at a level of detail, given directly or by gradients", 0.5},
  };
}

}  // namespace clstress::images
