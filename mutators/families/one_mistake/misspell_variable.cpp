// Mistypes one use of a variable.
//
// before: kernel void k(global int *p, int count) { p[0] = count; }
// after:  kernel void k(global int *p, int count) { p[0] = cuont; }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

bool misspell_variable(Mutation& m) {
  const Node* use = m.pick(Kind::reference, [](const Node& node) {
    return node.target != nullptr && node.target->name.size() > 3;
  });
  if (use == nullptr) return false;
  std::string name = use->target->name;
  const std::size_t at = 1 + m.random.below(name.size() - 2);
  if (m.random.chance(0.5)) {
    std::swap(name[at], name[at + 1]);
  } else {
    name.insert(at, 1, name[at]);
  }
  if (m.program.source.find(name) != std::string::npos) return false;
  m.replace(*use, name);
  return true;
}

}  // namespace clstress::one_mistake
