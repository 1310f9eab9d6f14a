// Makes one load or store volatile, among plain accesses to the same memory.
//
// before: kernel void k(global int *p) { p[0] = p[1]; }
// after:  kernel void k(global int *p) { p[0] = (*(volatile __global int *)&p[1]); }
#include "language/memory.hpp"
#include "mutators/mutation.hpp"

namespace clstress::rmw_alias {

bool volatile_access(Mutation& m) {
  const Node* access = m.pick([](const Node& node) {
    return node.type->is_numeric() && node.type->space != Space::private_ &&
           !node.type->is_volatile && !node.needs_constant && (node.is_read || is_assigned(node)) &&
           has_address(node);
  });
  if (access == nullptr) return false;
  Type viewed = *access->type;
  viewed.is_volatile = true;
  m.wrap(*access, fmt::format("(*({})&", spell(pointer_to(viewed))), ")");
  return true;
}

}  // namespace clstress::rmw_alias
