// Loads many values before a statement and combines them after it, so that all of them need a
// register, or a slot across a barrier, at once.
//
// before: kernel void k(global int *p) { p[0] = 1; }
// after:  kernel void k(global int *p) {
//     int total1 = p[0];
//     int held1 = p[3];
//     int held2 = p[2];
//     int held3 = p[1];
//     p[0] = 1;
//     total1 = total1 * held1 + (int)3;
//     total1 = total1 * held2 + (int)3;
//     total1 = total1 * held3 + (int)3;
//     p[get_global_id(0)] += total1;
//   }
#include "mutators/families/growth/chain.hpp"

namespace clstress::growth {

bool multiply_live_values(Mutation& m) {
  const Node* place = m.pick_place([](const Node& node) {
    return node.is_loop() || node.kind == Kind::if_ || node.kind == Kind::expression_statement;
  });
  if (place == nullptr) return false;
  const Node* buffer = m.pick_visible(*place, [](const Node& variable) {
    const Type& type = *variable.type;
    return type.points_to(Space::global) && type.element->is_numeric() &&
           type.element->name != "half" && is_initialised(variable);
  });
  if (buffer == nullptr) return false;
  const Numeric type = *numeric_of(*buffer->type->element);
  const std::string total = m.fresh("total");
  const std::string step = chain_step(m, type, total, "{}");
  std::string loads = fmt::format("{} {} = {}[0];", type.name(), total, buffer->name);
  std::string uses;
  for (int index = growth_factor(m, 128); index > 1; --index) {
    const std::string held = m.fresh("held");
    loads += fmt::format("\n{} {} = {}[{}];", type.name(), held, buffer->name, index - 1);
    uses += fmt::format("{} = {};\n", total, fmt::format(fmt::runtime(step), held));
  }
  m.insert_before(*place, loads);
  m.insert_after(*place, uses + keep_alive(m, total, type, *place));
  return true;
}

}  // namespace clstress::growth
