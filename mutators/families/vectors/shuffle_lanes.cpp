// Sends a value through shuffle or shuffle2, with a constant or computed mask.
//
// before: kernel void k(global int2 *p, int2 v) { *p = v; }
// after:  kernel void k(global int2 *p, int2 v) { *p = shuffle(v, ((uint2)(1u))); }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool shuffle_lanes(Mutation& m) {
  if (!m.require_version(110)) return false;
  const Node* value = pick_operand(m);
  if (value == nullptr) return false;
  const Node& place = *place_of(*value);
  // There is no shuffle of three lanes.
  const auto power_of_two = [&] { return m.random.pick({2U, 4U, 8U, 16U}); };
  const Vector source = as_vector(m, *value, power_of_two());
  const Numeric result = source.type.with_width(power_of_two());
  const Numeric mask_type = result.with_kind(ScalarKind::unsigned_integer);
  const std::string mask =
      m.random.chance(0.6) ? value_of(m, mask_type, place) : constant_of(m, mask_type);
  const std::string call =
      m.random.chance(0.5)
          ? fmt::format("shuffle({}, {})", source.text, mask)
          : fmt::format("shuffle2({}, {}, {})", source.text, value_of(m, source.type, place), mask);
  replace_by_lanes(m, *value, {call, result});
  return true;
}

}  // namespace clstress::vectors
