// Computes a new expression of any type, and feeds it to a variable or a buffer.
//
// before: kernel void k(global int *p, int n) { *p = n; }
// after:  kernel void k(global int *p, int n) { p[get_global_id(0)] += ((int)(-((float)n))); *p =
//   n; }
#include "mutators/families/expressions/generator.hpp"

namespace clstress::expressions {

bool assign_new_expression(Mutation& m) {
  const Node* place = m.pick_place();
  if (place == nullptr) return false;
  const Numeric type = any_numeric(m);
  const std::string expression = new_expression(m, type, *place, m.random.between(1, 3));
  const Node* variable = m.pick_visible(*place, [&](const Node& node) {
    return numeric_of(*node.type) && is_assignable_at(node, *place) && is_initialised(node) &&
           is_used_after(node, *place);
  });
  if (variable == nullptr || m.random.chance(0.4)) {
    m.insert_before(*place, keep_alive(m, expression, type, *place));
    return true;
  }
  const Numeric target = numeric_type(*variable);
  const std::string assignment = target.is_float()
                                     ? m.one_of({"+=", "-=", "*="})
                                     : m.one_of({"+=", "-=", "*=", "^=", "|=", ">>="});
  m.insert_before(*place, fmt::format("{} {} {};", variable->name, assignment,
                                      convert(expression, type, target)));
  return true;
}

}  // namespace clstress::expressions
