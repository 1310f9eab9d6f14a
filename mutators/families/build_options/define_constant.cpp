// Moves a literal into a -D option, which overrides a default in the source.
//
// before: kernel void k(global int *p) { *p = 7; }
// after:  #ifndef SETTING1
//   #define SETTING1 1
//   #endif
//   kernel void k(global int *p) { *p = SETTING1; }
// options after: -cl-std=CL1.2 -D SETTING1=7
#include "mutators/mutation.hpp"

namespace clstress::build_options {

bool define_constant(Mutation& m) {
  const Node* literal = m.pick(Kind::literal, [&](const Node& node) {
    const char first = m.program.source[node.range.begin];
    return first >= '0' && first <= '9';
  });
  if (literal == nullptr) return false;
  const std::string name = m.fresh("SETTING");

  const std::string flag = m.one_of({"-D", "-D "});
  m.options += fmt::format("{}{}{}={}", m.options.empty() ? "" : " ", flag, name, m.text(*literal));
  m.declare_above(*literal, fmt::format("\n#ifndef {0}\n#define {0} 1\n#endif\n", name));
  m.replace(*literal, name);
  return true;
}

}  // namespace clstress::build_options
