// Packs a value with scalars and shorter vectors into a literal, and uses its lanes.
//
// before: kernel void k(global int2 *p, int2 v) { *p = v; }
// after:  kernel void k(global int2 *p, int2 v) { *p = shuffle(((int4)(v, v)), convert_uint2(v)); }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool pack_into_vector_literal(Mutation& m) {
  const Node* value =
      pick_operand(m, [](const Node& node) { return numeric_type(node).width < 16; });
  if (value == nullptr) return false;
  const Node& place = *place_of(*value);
  const Numeric own = numeric_type(*value);
  Numeric type = own;
  while (type.width <= own.width) type.width = any_width(m);
  std::vector<std::string> parts{m.text(*value)};
  for (unsigned missing = type.width - own.width; missing > 0;) {
    const Numeric part = own.with_width(width_up_to(m, missing));
    parts.push_back(m.random.chance(0.6) ? value_of(m, part, place) : constant_of(m, part));
    missing -= part.width;
  }
  m.random.shuffle(parts);
  replace_by_lanes(m, *value, {fmt::format("(({})({}))", type.name(), join(parts, ", ")), type});
  return true;
}

}  // namespace clstress::vectors
