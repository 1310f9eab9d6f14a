// Adds a goto, break, continue or return behind a condition that is false only at run time.
//
// before: kernel void k(global int *p) { while (p[0]) { p[0]--; } }
// after:  kernel void k(global int *p) { while (p[0]) { if (get_work_dim() >> 2) break; p[0]--; } }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool inject_dead_jump(Mutation& m) {
  const Node* place = m.pick(is_place_outside_blocks);
  if (place == nullptr) return false;
  const Node& function = top_level_of(*place);
  std::vector<std::string> exits;
  if (enclosing_loop(*place) != nullptr) exits = {"break", "continue"};
  if (function.type->kind == TypeKind::void_) exits.emplace_back("return");

  const Node* target = pick_place_in(m, *body_of(function));
  const bool by_goto = target != nullptr && target != place && m.random.chance(0.5);
  if (!by_goto && exits.empty()) return false;
  const std::string label = m.fresh("never");
  const std::string jump = by_goto ? "goto " + label : m.random.pick(exits);
  m.insert_before(*place, fmt::format("if ({}) {};", opaque_zero(m), jump));
  if (by_goto) m.insert_before(*target, label + ":;");
  return true;
}

}  // namespace clstress::control_flow
