// Chooses each lane of a value by a vector condition, with ?:, select or bitselect.
//
// before: kernel void k(global int2 *p, int2 v) { *p = v; }
// after:  kernel void k(global int2 *p, int2 v) {
//   *p = ((p[get_global_id(0)] > v) ? v : ((int2)(0))); }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool select_by_lane(Mutation& m) {
  const Node* value = pick_operand(m);
  if (value == nullptr) return false;
  const Node& place = *place_of(*value);
  const Vector own = as_vector(m, *value);
  std::string condition = lane_comparison(m, {value_of(m, own.type, place), own.type}, place);
  if (m.random.chance(0.3)) {
    const std::string connective = m.one_of({"&&", "||"});
    const std::string second = value_of(m, own.type.with_kind(ScalarKind::signed_integer), place);
    condition = fmt::format("({} {} !{})", condition, connective, second);
  }
  const std::string other = constant_of(m, own.type);
  const std::string chosen = m.random.pick({
      fmt::format("{} ? {} : {}", condition, own.text, other),
      fmt::format("select({}, {}, {})", other, own.text, condition),
      fmt::format("bitselect({}, {}, as_{}({}))", other, own.text, own.type.name(), condition),
  });
  replace_by_lanes(m, *value, {chosen, own.type});
  return true;
}

}  // namespace clstress::vectors
