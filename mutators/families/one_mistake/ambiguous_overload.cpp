// Mixes an integer and a float in a call to min, max or clamp, so that no overload is the best.
//
// before: kernel void k(global int *p, int n) { p[0] = max(p[1], n); }
// after:  kernel void k(global int *p, int n) { p[0] = max((float)(p[1]), n); }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

bool ambiguous_overload(Mutation& m) {
  const Node* call = m.pick(Kind::call, [](const Node& node) {
    return (node.name == "min" || node.name == "max" || node.name == "clamp") &&
           node.target == nullptr && node.type->is_scalar() && node.children.size() > 1 &&
           node[0].type->name == node[1].type->name;
  });
  if (call == nullptr) return false;
  const Node& argument = (*call)[m.random.below(2)];
  m.wrap(argument, call->type->kind == TypeKind::floating ? "(int)(" : "(float)(", ")");
  return true;
}

}  // namespace clstress::one_mistake
