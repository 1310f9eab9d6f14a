// Drops, changes or adds the address space of the pointer that a helper returns.
//
// before: global int *next(global int *q) { return q + 1; }
//   kernel void k(global int *p) { *next(p) = 0; }
// after:  int *next(global int *q) { return q + 1; }
//   kernel void k(global int *p) { *next(p) = 0; }
#include "mutators/families/address_space/qualifiers.hpp"

namespace clstress::address_space {

bool wrong_return_space(Mutation& m) {
  const Node* exit = m.pick(Kind::return_, [](const Node& node) {
    return !node.children.empty() && pointee_space(node[0]) &&
           enclosing(node, Kind::block_literal) == nullptr;
  });
  return exit != nullptr && give_wrong_space(m, declarations_of(top_level_of(*exit)), (*exit)[0]);
}

}  // namespace clstress::address_space
