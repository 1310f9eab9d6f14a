// Leaves one or more nested loops by a goto.
//
// before: kernel void k(global int *p, int n) { while (p[0]) { p[1]++; } p[2] = 0; }
// after:  kernel void k(global int *p, int n) { while (p[0]) { if (n & 8) goto escape1; p[1]++; }
//   escape1:; p[2] = 0; }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool goto_out_of_loop(Mutation& m) {
  const Node* loop = pick_loop(m);
  const Node* exit = loop == nullptr ? nullptr : pick_place_in(m, *body_of(*loop));
  if (exit == nullptr) return false;
  // Skipping what follows the loop gives it two different exits.
  const Node* skipped = loop;
  if (loop->parent->kind == Kind::block) {
    const Node* later =
        m.random.pick(std::span(loop->parent->children).subspan(index_in_parent(*loop)));
    if (is_nestable(*later)) skipped = later;
  }
  const std::string label = m.fresh("escape");
  m.insert_before(*exit, fmt::format("if ({}) goto {};", branch_condition(m, *exit), label));
  m.insert_after(*skipped, label + ":;");
  return true;
}

}  // namespace clstress::control_flow
