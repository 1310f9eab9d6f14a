// Selects another of the target's versions of OpenCL C, under which the code stays valid.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  kernel void k(global int *p) { *p = 1; }
// options after: -cl-std=CL2.0
#include "core/text.hpp"
#include "mutators/version_compatibility.hpp"

namespace clstress::build_options {

bool change_language_version(Mutation& m) {
  std::vector<int> versions = m.dialect().versions;
  // -cl-std has no spelling for 1.0.
  std::erase_if(versions, [&](int version) {
    return version == m.version() || version < (m.program.is_cxx ? 200 : 110);
  });
  if (versions.empty()) return false;
  const int version = m.random.pick(versions);
  if (version < 200 &&
      (contains(m.options, " -g") || contains(m.options, "-cl-uniform-work-group-size")))
    return false;
  m.options = with_language_version(m.options, version);
  return is_compatible(m, m.program, m.program.unit());
}

}  // namespace clstress::build_options
