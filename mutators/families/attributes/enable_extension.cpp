// Enables one of the target's extensions, and may disable it or all of them at the end.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
//   kernel void k(global int *p) { *p = 1; }
#include "core/text.hpp"
#include "mutators/mutation.hpp"

namespace clstress::attributes {

bool enable_extension(Mutation& m) {
  std::vector<std::string> unused = m.dialect().extensions;
  std::erase_if(unused, [&](const std::string& name) {
    // Enabling double can change the type of the program's constants.
    return !name.starts_with("cl_") || name.ends_with("fp64") || !m.supports(name) ||
           contains(m.program.source, name);
  });
  if (unused.empty()) return false;
  const std::string extension = m.random.pick(unused);
  if (!m.enable(extension)) return false;
  if (m.random.chance(0.4)) {
    m.insert(static_cast<std::uint32_t>(m.program.source.size()),
             fmt::format("\n#pragma OPENCL EXTENSION {} : disable\n",
                         m.random.chance(0.5) ? extension : "all"));
  }
  return true;
}

}  // namespace clstress::attributes
