// Adds a __constant table of new structs, and reads it at an index known only at run time.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  struct shape1 { uint f0; }; __constant struct shape1 table1[1] = {{0u}};
//   kernel void k(global int *p) { p[get_global_id(0)] += ((int)table1[0u].f0); *p = 1; }
#include "core/text.hpp"
#include "mutators/families/types/aggregate.hpp"

namespace clstress::types {

bool constant_struct_table(Mutation& m) {
  const Node* place = m.pick_place();
  if (place == nullptr) return false;
  const Aggregate shape = any_aggregate(m, 1);
  const std::string table = m.fresh("table");
  std::vector<std::string> rows(m.random.between(1, 3));
  for (std::string& row : rows) row = constant_initialiser_of(m, shape);
  const int count = static_cast<int>(rows.size()) + m.random.pick({0, 1, 1, 14});
  m.declare_above(*place, fmt::format("{}\n__constant {} {}[{}] = {{{}}};", shape.definitions,
                                      shape.name, table, count, join(rows, ", ")));

  std::string row = table + any_subscript(m, count, *place);
  if (m.random.chance(0.4)) {
    const std::string copy = m.fresh("row");
    m.insert_before(*place, fmt::format("{} {} = {};", shape.name, copy, row));
    row = copy;
  }
  m.insert_before(*place, keep_leaf_alive(m, shape, row, *place));
  return true;
}

}  // namespace clstress::types
