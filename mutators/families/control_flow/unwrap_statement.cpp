// Replaces a branch or a loop by one of its bodies.
//
// before: kernel void k(global int *p) { if (p[0]) p[1] = 2; }
// after:  kernel void k(global int *p) { p[1] = 2; }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool unwrap_statement(Mutation& m) {
  const Node* body = m.pick_place([](const Node& node) {
    const Node& outer = *node.parent;
    return is_place(outer) && (outer.kind == Kind::if_ ? !has_jump_targets(outer)
                                                       : outer.is_loop() && !has_jumps(node));
  });
  if (body == nullptr) return false;
  const Node& outer = *body->parent;
  const bool has_init = outer.kind == Kind::for_ && outer[0].kind != Kind::absent;
  if (has_init && !outer[0].editable) return false;
  m.replace_statement(
      outer, has_init ? "{\n" + m.text(outer[0]) + "\n" + m.text(*body) + "\n}" : m.text(*body));
  return true;
}

}  // namespace clstress::control_flow
