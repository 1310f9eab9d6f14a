// Keeps a private variable in an array, at an index that only the work-item knows.
//
// before: kernel void k(global int *p) { int n = *p; *p = n; }
// after:  kernel void k(global int *p) { int n[4]; n[get_group_id(0) % 4] = *p;
//   *p = n[get_group_id(0) % 4 + (get_work_dim() >> 2)]; }
#include "mutators/families/types/variables.hpp"

namespace clstress::types {

bool variable_to_array(Mutation& m) {
  const Node* variable = m.pick([&](const Node& node) {
    return is_plain_variable(m.program, node) && node.type->space == Space::private_ &&
           node.parent->parent->kind == Kind::block;
  });
  if (variable == nullptr) return false;
  std::string array = variable->name;
  std::string element = variable->name;
  for (int axis = m.random.between(0, 1); axis >= 0; --axis) {
    const int count = axis == 0 ? m.random.pick({2, 3, 4, 7, 16, 33}) : m.random.between(2, 3);
    array += fmt::format("[{}]", count);
    element += fmt::format(
        "[{}({}) % {}]", m.one_of({"get_global_id", "get_local_id", "get_group_id"}), axis, count);
  }
  Type type = *variable->type;
  type.is_const = false;
  redeclare(m, *variable, declare(type, array), ";\n" + element + " = ", "");
  // With the same subscript everywhere, the optimiser would forward each store to its loads.
  element.pop_back();
  for (const Node* use : variable->uses)
    m.replace(*use, fmt::format("{} + ({})]", element, opaque_zero(m)));
  return true;
}

}  // namespace clstress::types
