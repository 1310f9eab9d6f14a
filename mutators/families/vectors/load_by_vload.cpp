// Turns the load of an element into a vload, and uses some of its lanes.
//
// before: kernel void k(global int *p) { *p = p[1]; }
// after:  kernel void k(global int *p) { *p = shuffle(vload8(0, &p[1]),
//   ((uint2)(((uint)p[get_global_id(0)])))).s0; }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool load_by_vload(Mutation& m) {
  const Node* element = pick_operand(m, is_scalar_element);
  if (element == nullptr) return false;
  const Numeric type = numeric_type(*element).with_width(any_width(m));
  const std::string offset = m.random.chance(0.5) ? "0" : index_below(m, 4, *place_of(*element));
  const std::string loaded = fmt::format("vload{}({}, &{})", type.width, offset, m.text(*element));
  replace_by_lanes(m, *element, {loaded, type});
  return true;
}

}  // namespace clstress::vectors
