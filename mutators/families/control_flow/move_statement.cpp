// Moves a statement to another place, into or out of loops and branches.
//
// before: kernel void k(global int *p) { p[0] = 1; p[1] = 2; }
// after:  kernel void k(global int *p) { p[1] = 2; p[0] = 1; }
#include "mutators/families/control_flow/relocation.hpp"

namespace clstress::control_flow {

bool move_statement(Mutation& m) {
  const Node* statement = m.pick(
      [](const Node& node) { return is_nestable(node) && node.parent->kind == Kind::block; });
  const Node* place = statement == nullptr ? nullptr : pick_destination(m, *statement);
  if (place == nullptr || is_within(*place, *statement)) return false;
  if (place == &subtree(*statement).back() + 1 && place->parent == statement->parent) return false;
  m.insert_before(*place, m.text(*statement));
  m.replace(*statement, "");
  return true;
}

}  // namespace clstress::control_flow
