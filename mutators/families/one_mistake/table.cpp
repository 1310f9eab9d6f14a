#include "mutators/mutator.hpp"

namespace clstress::one_mistake {

MutatorFunction misspell_variable, keyword_as_name, wrong_argument_count, dot_for_arrow,
    c_library_name, ambiguous_overload, float_for_integer, mix_vector_widths, lane_out_of_range,
    cast_between_vectors, wrong_lane_count, address_of_lane, reinterpret_wrong_size,
    write_to_read_only, misplace_local_variable, variable_length_array, unqualified_program_data,
    unportable_kernel_argument, swap_image_access, bit_field_member, call_undefined_function,
    read_undefined_extern, zero_length_array, inline_assembly, printf_without_literal;

Family table() {
  return {
      // Front ends refuse these early, so they reach little of a compiler.
      {"misspell-variable", misspell_variable, Intent::invalid, "Mistypes one use of a variable",
       0.25},
      {"keyword-as-name", keyword_as_name, Intent::invalid,
       "Names a variable with one of OpenCL's keywords", 0.25},
      {"wrong-argument-count", wrong_argument_count, Intent::invalid,
       "Calls a helper with one argument too few or too many", 0.25},
      {"dot-for-arrow", dot_for_arrow, Intent::invalid, "Writes . for ->, or the reverse", 0.25},
      {"c-library-name", c_library_name, Intent::invalid,
       "Calls a maths function by its name in C or CUDA", 0.25},
      {"ambiguous-overload", ambiguous_overload, Intent::invalid,
       "Mixes an integer and a float in min, max or clamp", 0.25},
      {"float-for-integer", float_for_integer, Intent::invalid,
       "Uses a float as an index or with an integer operator", 0.25},
      {"mix-vector-widths", mix_vector_widths, Intent::invalid,
       "Gives an operator vectors of different widths", 0.25},
      {"lane-out-of-range", lane_out_of_range, Intent::invalid,
       "Selects a lane that the vector does not have", 0.25},
      {"cast-between-vectors", cast_between_vectors, Intent::invalid,
       "Casts a vector where convert_* is needed", 0.25},
      {"wrong-lane-count", wrong_lane_count, Intent::invalid,
       "Gives a vector literal one part too few or too many", 0.25},
      {"address-of-lane", address_of_lane, Intent::invalid, "Takes the address of a vector's lane",
       0.25},
      {"reinterpret-wrong-size", reinterpret_wrong_size, Intent::invalid,
       "Applies as_* to a value of another size", 0.25},
      {"write-to-read-only", write_to_read_only, Intent::invalid,
       "Writes to __constant or const memory", 0.25},
      {"misplace-local-variable", misplace_local_variable, Intent::invalid,
       "Declares a __local variable in an inner scope, or initialises it", 0.25},
      {"variable-length-array", variable_length_array, Intent::invalid,
       "Sizes an array at run time", 0.25},
      {"unqualified-program-data", unqualified_program_data, Intent::invalid,
       "Declares program-scope data outside __constant", 0.25},
      {"unportable-kernel-argument", unportable_kernel_argument, Intent::invalid,
       "Gives a kernel a bool or size_t argument", 0.25},
      {"swap-image-access", swap_image_access, Intent::invalid,
       "Reads a write_only image, or writes a read_only one", 0.25},
      {"bit-field-member", bit_field_member, Intent::invalid, "Makes a field a bit-field", 0.25},

      // OpenCL forbids these, but Clang lets them through to the back end. Drivers crash on them
      // at once and always in the same place, so a few are enough.
      {"call-undefined-function", call_undefined_function, Intent::invalid,
       "Calls a function that is declared but not defined", 0.02},
      {"read-undefined-extern", read_undefined_extern, Intent::invalid,
       "Reads extern data that has no definition", 0.02},
      {"zero-length-array", zero_length_array, Intent::invalid, "Gives an array no elements", 0.02},
      {"inline-assembly", inline_assembly, Intent::invalid, "Adds inline assembly", 0.02},
      {"printf-without-literal", printf_without_literal, Intent::invalid,
       "Gives printf a format or %s argument that is not a literal", 0.02},
  };
}

}  // namespace clstress::one_mistake
