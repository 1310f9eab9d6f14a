// Fills a new struct from a list or a compound literal, then writes and reads parts of it.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  struct shape1 { int f0; };
//   kernel void k(global int *p) { struct shape1 parts1 = {p[get_global_id(0)]}; parts1.f0 +=
//   p[get_global_id(0)]; p[get_global_id(0)] += parts1.f0; *p = 1; }
#include "mutators/families/types/aggregate.hpp"

namespace clstress::types {

bool initialise_aggregate(Mutation& m) {
  const Node* place = m.pick_place();
  if (place == nullptr) return false;
  const Aggregate shape = any_aggregate(m, 2);
  const std::string name = m.fresh("parts");
  std::string code =
      fmt::format("{} {} = {};\n", shape.name, name, initialiser_at(m, shape, *place));
  if (m.random.chance(0.4)) {
    const std::string literal = initialiser_at(m, shape, *place);
    code +=
        fmt::format("if ({}) {} = ({}){};\n", condition_at(m, *place), name, shape.name, literal);
  }
  code += store_to_leaf(m, shape, name, *place) + "\n";
  code += keep_leaf_alive(m, shape, name, *place);
  m.declare_above(*place, shape.definitions);
  m.insert_before(*place, code);
  return true;
}

}  // namespace clstress::types
