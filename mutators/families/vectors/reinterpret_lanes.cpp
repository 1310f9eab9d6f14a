// Works on a value's bits as a vector with another number of lanes.
//
// before: kernel void k(global float *p, float x) { *p = x; }
// after:  kernel void k(global float *p, float x) { *p = as_float(as_short2(x).yy); }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool reinterpret_lanes(Mutation& m) {
  const Node* value =
      pick_operand(m, [](const Node& node) { return numeric_type(node).bytes() > 1; });
  if (value == nullptr) return false;
  const Numeric type = numeric_type(*value);
  Numeric view = any_scalar(m);
  view.width = type.bytes() / view.bytes();
  if (view.width < 2 || view.width > 16) return false;
  if (view.width == 4 && m.random.chance(0.3)) view.width = 3;
  std::string bits = fmt::format("as_{}({})", view.name(), m.text(*value));
  if (m.random.chance(0.5)) {
    bits += any_selector(m, view.width, view.width);
  } else {
    const std::string operation = any_lane_operator(m, view);
    bits += fmt::format(" {} {}", operation, value_of(m, view, *place_of(*value)));
  }
  m.replace(*value, fmt::format("as_{}({})", type.name(), bits));
  return true;
}

}  // namespace clstress::vectors
