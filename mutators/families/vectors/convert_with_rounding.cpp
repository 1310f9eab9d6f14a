// Converts a value to another type and back, with saturation and rounding modes.
//
// before: kernel void k(global int3 *p, int3 v) { *p = v; }
// after:  kernel void k(global int3 *p, int3 v) { *p = convert_int3_sat(convert_float3_rtz(v)); }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {
namespace {

std::string rounded(Mutation& m, const std::string& expression, Numeric to) {
  const bool saturates = !to.is_float() && m.random.chance(0.6);
  const std::string mode = m.one_of({"", "_rte", "_rtz", "_rtp", "_rtn"});
  return fmt::format("convert_{}{}{}({})", to.name(), saturates ? "_sat" : "", mode, expression);
}

}  // namespace

bool convert_with_rounding(Mutation& m) {
  const Node* value = pick_operand(m);
  if (value == nullptr) return false;
  const Numeric type = numeric_type(*value);
  std::string text = m.text(*value);
  for (int step = m.random.between(1, 2); step > 0; --step) {
    const Numeric between = any_scalar(m).with_width(type.width);
    text = rounded(m, text, between);
  }
  m.replace(*value, rounded(m, text, type));
  return true;
}

}  // namespace clstress::vectors
