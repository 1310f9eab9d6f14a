// Adds stores and copies of statements behind a condition that is false only at run time.
//
// before: kernel void k(global int *p) { p[0]++; }
// after:  kernel void k(global int *p) { if (get_work_dim() >> 2) { p[0]++; } p[0]++; }
#include "mutators/families/control_flow/relocation.hpp"

namespace clstress::control_flow {
namespace {

// It gives the optimiser a second value to merge wherever the variable or buffer is used next.
std::string dead_store(Mutation& m, const Node& place) {
  const Node* variable = m.pick_visible(place, [&](const Node& node) {
    return numeric_of(*node.type) && is_assignable_at(node, place) && is_used_after(node, place);
  });
  if (variable == nullptr || m.random.chance(0.3)) {
    const Numeric type = any_integer(m);
    return keep_alive(m, value_of(m, type, place), type, place);
  }
  const Numeric type = numeric_type(*variable);
  const std::string value = m.random.chance(0.5) ? constant_of(m, type) : value_of(m, type, place);
  return fmt::format("{} {} {};", variable->name, m.one_of({"=", "+=", "*="}), value);
}

}  // namespace

bool inject_dead_code(Mutation& m) {
  const Node* copied = m.random.chance(0.5) ? m.pick(is_nestable) : nullptr;
  const Node* place =
      copied != nullptr ? pick_destination(m, *copied) : m.pick(is_place_outside_blocks);
  if (place == nullptr) return false;
  std::vector<std::string> statements{copied != nullptr ? m.text(*copied) : dead_store(m, *place)};
  while (m.random.chance(0.5)) statements.push_back(dead_store(m, *place));
  m.random.shuffle(statements);
  const std::string control = m.one_of({"if", "if", "while"});
  m.insert_before(
      *place, fmt::format("{} ({}) {{\n{}\n}}", control, opaque_zero(m), join(statements, "\n")));
  return true;
}

}  // namespace clstress::control_flow
