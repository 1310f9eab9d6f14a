// Turns off optimisation or warnings, or asks for debugging or argument information.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  kernel void k(global int *p) { *p = 1; }
// options after: -cl-std=CL1.2 -cl-opt-disable
#include "mutators/families/build_options/toggle.hpp"

namespace clstress::build_options {

bool toggle_compiler_option(Mutation& m) {
  std::vector<std::string> options{"-cl-opt-disable", "-cl-opt-disable", "-cl-opt-disable", "-w"};
  if (m.dialect().has_version(120)) options.emplace_back("-cl-kernel-arg-info");
  if (m.dialect().has_version(200) || m.dialect().has_version(300))
    options.insert(options.end(), 2, "-g");
  if (m.version() >= 200) options.emplace_back("-cl-uniform-work-group-size");
  toggle_option(m, m.random.pick(options));
  return true;
}

}  // namespace clstress::build_options
