// Takes the address of a vector's lane.
//
// before: kernel void k(global int *p, int2 v) { p[0] = v.x; }
// after:  kernel void k(global int *p, int2 v) { p[0] = (&v.x)[0]; }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

bool address_of_lane(Mutation& m) {
  const Node* lane = m.pick(
      Kind::swizzle, [](const Node& node) { return node.is_lvalue && node.type->is_scalar(); });
  if (lane == nullptr) return false;
  m.wrap(*lane, "(&", m.one_of({")[0]", ")[1]"}));
  return true;
}

}  // namespace clstress::one_mistake
