// Gives each work-item a neighbour's value of a variable, through a local array.
//
// before: kernel void k(global int *p, int x) { *p = x; }
// after:  kernel void k(global int *p, int x) { __local int tile1[3]; tile1[get_local_id(0) % 3] =
//   x; barrier(CLK_LOCAL_MEM_FENCE); x = tile1[(0) % 3]; *p = x; }
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {

bool exchange_through_local(Mutation& m) {
  const Node* place = pick_convergent(m, is_place_in_kernel);
  if (place == nullptr) return false;
  const Node* variable = m.pick_visible(*place, [&](const Node& node) {
    const Type& type = *node.type;
    return (type.is_numeric() || type.is_record()) && type.space == Space::private_ &&
           !type.is_const && type.bytes <= 128 && can_spell(type) && is_initialised(node) &&
           is_used_after(node, *place);
  });
  if (variable == nullptr) return false;
  const std::string tile = m.fresh("tile");
  const int length = m.random.pick({3, 16, 33, 64});
  const bool has_rows = m.random.chance(0.3);
  m.declare_first_in(*enclosing(*place, Kind::function),
                     fmt::format("__local {} {}{}[{}];", variable->type->name, tile,
                                 has_rows ? "[2]" : "", length));
  const std::string row = tile + (has_rows ? "[get_local_id(1) % 2]" : "");
  const std::string neighbour = m.one_of({"get_local_id(0) + 1", "get_local_id(0) ^ 1",
                                          "get_local_size(0) - 1 - get_local_id(0)", "0"});
  m.insert_before(*place, fmt::format("{0}[get_local_id(0) % {1}] = {2};\n"
                                      "barrier(CLK_LOCAL_MEM_FENCE);\n{2} = {0}[({3}) % {1}];",
                                      row, length, variable->name, neighbour));
  return true;
}

}  // namespace clstress::work_groups
