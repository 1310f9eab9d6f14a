// Enters a loop's body through the cases of a switch, as Duff's device does.
//
// before: kernel void k(global int *p, int n) { while (p[0]) { p[1]++; } }
// after:  kernel void k(global int *p, int n) {
//   { switch (((uint)n) % 2) { default: while (p[0]) { p[1]++; case 1:; } } } }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool switch_into_loop(Mutation& m) {
  const Node* loop = pick_loop(m);
  if (loop == nullptr || has_jump_targets(*loop)) return false;
  int cases = 0;
  for (int tries = m.random.between(1, 4); tries > 0; --tries) {
    const Node* entry = pick_place_in(m, *body_of(*loop));
    if (entry == nullptr || enclosing(*entry, Kind::switch_) > loop) continue;
    m.insert_after(*entry, fmt::format("case {}:;", ++cases));
  }
  if (cases == 0) return false;
  const std::string selector = branch_value(m, uint_type, *loop);
  surround_loop(m, *loop, fmt::format("switch ({} % {}) {{\ndefault:", selector, cases + 1), "\n}");
  return true;
}

}  // namespace clstress::control_flow
