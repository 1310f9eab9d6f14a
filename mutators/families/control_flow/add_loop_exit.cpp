// Adds a conditional break or continue to a loop.
//
// before: kernel void k(global int *p, int n) { while (p[0]) { p[1]++; } }
// after:  kernel void k(global int *p, int n) { while (p[0]) { if (n & 1) break; p[1]++; } }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool add_loop_exit(Mutation& m) {
  const Node* place =
      m.pick_place([](const Node& node) { return enclosing_loop(node) > routine_of(node); });
  if (place == nullptr) return false;
  const std::string jump = m.one_of({"break", "continue"});
  m.insert_before(*place, fmt::format("if ({}) {};", branch_condition(m, *place), jump));
  return true;
}

}  // namespace clstress::control_flow
