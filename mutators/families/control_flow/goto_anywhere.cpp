// Jumps between two statements of a function: back, ahead or into another branch.
//
// before: kernel void k(global int *p, int n) { if (n) { p[0]++; } else { p[1]++; } }
// after:  kernel void k(global int *p, int n) { if (n > 3) goto join1; if (n) { p[0]++; } else {
//   join1:; p[1]++; } }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool goto_anywhere(Mutation& m) {
  const Node* from = m.pick_place();
  const Node* to = from == nullptr ? nullptr : pick_place_in(m, *body_of(*routine_of(*from)));
  if (to == nullptr || to == from) return false;
  const std::string label = m.fresh("join");
  m.insert_before(*from, fmt::format("if ({}) goto {};", branch_condition(m, *from), label));
  m.insert_before(*to, label + ":;");
  return true;
}

}  // namespace clstress::control_flow
