#include "mutators/mutator.hpp"

namespace clstress::attributes {

MutatorFunction kernel_hint, function_attribute, change_linkage, align_variable,
    floating_point_pragma, loop_transformation_pragma, enable_extension;

Family table() {
  return {
      {"kernel-hint", kernel_hint, Intent::equivalent,
       "Gives a kernel a hint of its vector type or work-group size", 0.4},
      {"function-attribute", function_attribute, Intent::equivalent,
       "Gives a function one of Clang's attributes that control inlining and optimisation", 0.7,
       Conformance::nonstandard},
      {"change-linkage", change_linkage, Intent::equivalent,
       "Makes a function static or static inline", 0.3},
      {"align-variable", align_variable, Intent::equivalent,
       "Aligns a private, __local or __constant object more strictly than its type needs", 0.7},
      {"floating-point-pragma", floating_point_pragma, Intent::valid,
       "Allows or forbids contraction or reassociation in a block that computes with floats", 0.4,
       Conformance::nonstandard},
      {"loop-transformation-pragma", loop_transformation_pragma, Intent::valid,
       "Asks Clang to vectorise, interleave or distribute a loop", 0.6, Conformance::nonstandard},
      {"enable-extension", enable_extension, Intent::equivalent,
       "Enables one of the target's extensions, and may disable it or all of them at the end",
       0.15},
  };
}

}  // namespace clstress::attributes
