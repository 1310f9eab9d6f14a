// Jumps into the middle of one of the program's loops.
//
// before: kernel void k(global int *p, int n) { while (p[0]) { p[1]++; } }
// after:  kernel void k(global int *p, int n) {
//   { if (n & 3) goto resume1; while (p[0]) { p[1]++; resume1:; } } }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool goto_into_loop(Mutation& m) {
  const Node* loop = pick_loop(m);
  const Node* entry = loop == nullptr ? nullptr : pick_place_in(m, *body_of(*loop));
  if (entry == nullptr) return false;
  const std::string label = m.fresh("resume");
  m.insert_after(*entry, label + ":;");
  surround_loop(m, *loop, fmt::format("if ({}) goto {};", branch_condition(m, *loop), label), "");
  return true;
}

}  // namespace clstress::control_flow
