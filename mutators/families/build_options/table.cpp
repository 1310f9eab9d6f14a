#include "mutators/mutator.hpp"

namespace clstress::build_options {

MutatorFunction toggle_math_option, toggle_compiler_option, change_language_version,
    define_constant, change_route, change_spirv_route;

Family table() {
  return {
      {"toggle-math-option", toggle_math_option, Intent::valid,
       "Adds or removes one of the options that relax floating-point arithmetic", 0.4},
      {"toggle-compiler-option", toggle_compiler_option, Intent::equivalent,
       "Turns off optimisation or warnings, or asks for debugging or argument information", 0.3},
      {"change-language-version", change_language_version, Intent::valid,
       "Selects another of the target's versions of OpenCL C, under which the code stays valid",
       0.3},
      {"define-constant", define_constant, Intent::equivalent,
       "Moves a literal into a -D option, which overrides a default in the source", 0.3},
      {"change-route", change_route, Intent::equivalent,
       "Compiles and links in two steps, or builds again from the program's binary", 0.2},
      {"change-spirv-route", change_spirv_route, Intent::equivalent,
       "Builds from SPIR-V, with another producer, level of optimisation and passes of spirv-opt",
       0.3},
  };
}

}  // namespace clstress::build_options
