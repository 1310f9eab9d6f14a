#include "mutators/mutator.hpp"

namespace clstress::arg_order {

MutatorFunction permute_kernel_arguments, add_vector3_argument, add_small_arguments,
    add_padded_struct_argument, add_image_argument, add_buffer_argument, widen_argument_to_vector,
    pack_arguments_into_struct;

Family table() {
  return {
      {"permute-kernel-arguments", permute_kernel_arguments, Intent::valid,
       "Swaps or shuffles a kernel's arguments", 0.5},
      {"add-vector3-argument", add_vector3_argument, Intent::valid,
       "Adds a 3-element vector argument, beside an image or sampler if there is one"},
      {"add-small-arguments", add_small_arguments, Intent::valid,
       "Adds char and short arguments that misalign what follows"},
      {"add-padded-struct-argument", add_padded_struct_argument, Intent::valid,
       "Adds a struct argument of narrow and wide fields"},
      {"add-image-argument", add_image_argument, Intent::valid,
       "Adds an image, its sampler and a padded or narrow value, in any order"},
      {"add-buffer-argument", add_buffer_argument, Intent::valid,
       "Adds a __local, __constant or __global pointer argument", 0.7},
      {"widen-argument-to-vector", widen_argument_to_vector, Intent::valid,
       "Passes a scalar argument as one lane of a vector", 0.5},
      {"pack-arguments-into-struct", pack_arguments_into_struct, Intent::valid,
       "Passes by-value arguments as one struct", 0.4},
  };
}

}  // namespace clstress::arg_order
