// Makes a statement depend on any or all of a vector comparison.
//
// before: kernel void k(global int *p, int3 v) { *p = 1; }
// after:  kernel void k(global int *p, int3 v) { if (!any(convert_float3(v) >
//   ((float3)(((float)p[get_global_id(0)]))))) { *p = 1; } }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool branch_on_lanes(Mutation& m) {
  const Node* place = m.pick(is_nestable);
  if (place == nullptr) return false;
  const Numeric type = any_vector(m);
  const std::string comparison = lane_comparison(m, {value_of(m, type, *place), type}, *place);
  const std::string quantifier = m.one_of({"any", "all", "!any", "!all"});
  m.replace_statement(*place,
                      fmt::format("if ({}{}) {{\n{}\n}}", quantifier, comparison, m.text(*place)));
  return true;
}

}  // namespace clstress::vectors
