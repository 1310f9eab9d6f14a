// Drops, changes or adds the address space of a pointer variable.
//
// before: kernel void k(global int *p) { global int *q = p + 1; *q = 0; }
// after:  kernel void k(global int *p) { __local int *q = p + 1; *q = 0; }
#include "mutators/families/address_space/qualifiers.hpp"

namespace clstress::address_space {

bool wrong_variable_space(Mutation& m) {
  const Node* variable = m.pick(Kind::variable, [](const Node& node) {
    return node.type->kind == TypeKind::pointer && !node.children.empty() &&
           !shares_declaration(node) && pointee_space(node[0]);
  });
  return variable != nullptr && give_wrong_space(m, {variable}, (*variable)[0]);
}

}  // namespace clstress::address_space
