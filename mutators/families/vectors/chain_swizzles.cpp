// Sends a value through swizzles and halves that change its width.
//
// before: kernel void k(global int2 *p, int2 v) { *p = v; }
// after:  kernel void k(global int2 *p, int2 v) { *p = v.yx; }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool chain_swizzles(Mutation& m) {
  const Node* value = pick_operand(m);
  if (value == nullptr) return false;
  Vector vector = as_vector(m, *value);
  for (int step = m.random.between(1, 3); step > 0; --step) {
    const unsigned width = vector.type.width;
    const bool halves = width >= 4 && m.random.chance(0.4);
    vector.type.width = halves ? width / 2 : any_width(m);
    vector.text += halves ? m.one_of({".lo", ".hi", ".even", ".odd"})
                          : any_selector(m, width, vector.type.width);
  }
  replace_by_lanes(m, *value, vector);
  return true;
}

}  // namespace clstress::vectors
