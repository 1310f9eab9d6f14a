// Drops, changes or adds the address space of a helper's pointer parameter.
//
// before: int f(global int *q) { return *q; }
//   kernel void k(global int *p) { p[0] = f(p); }
// after:  int f(int *q) { return *q; }
//   kernel void k(global int *p) { p[0] = f(p); }
#include "mutators/families/address_space/qualifiers.hpp"

namespace clstress::address_space {

bool wrong_parameter_space(Mutation& m) {
  const Node* argument = m.pick([](const Node& node) {
    if (!node.is_expression() || node.parent->kind != Kind::call) return false;
    const Node* callee = node.parent->target;
    return callee != nullptr && callee->kind == Kind::function && !callee->is_kernel &&
           pointee_space(node);
  });
  if (argument == nullptr) return false;
  const std::size_t index = index_in_parent(*argument);
  std::vector<const Node*> declared;
  for (const Node* function : declarations_of(*argument->parent->target)) {
    const std::vector<const Node*> parameters = parameters_of(*function);
    if (index >= parameters.size()) return false;
    declared.push_back(parameters[index]);
  }
  return give_wrong_space(m, declared, *argument);
}

}  // namespace clstress::address_space
