// Gives a kernel an argument of a type whose size the host cannot know.
//
// before: kernel void k(global int *p, int n) { p[0] = n; }
// after:  kernel void k(global int *p, size_t n) { p[0] = n; }
#include "mutators/synthesis.hpp"

namespace clstress::one_mistake {

bool unportable_kernel_argument(Mutation& m) {
  const Node* parameter = m.pick(Kind::parameter, [](const Node& node) {
    return node.type->kind == TypeKind::integer && is_entry_kernel(*node.parent);
  });
  if (parameter == nullptr) return false;
  const std::string type = m.one_of({"size_t", "bool", "ptrdiff_t", "uintptr_t"});
  m.replace(*parameter, type + " " + parameter->name);
  return true;
}

}  // namespace clstress::one_mistake
