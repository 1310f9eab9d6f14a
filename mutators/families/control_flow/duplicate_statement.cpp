// Copies a statement to another place where its variables are in scope.
//
// before: kernel void k(global int *p) { p[0]++; }
// after:  kernel void k(global int *p) { p[0]++; p[0]++; }
#include "mutators/families/control_flow/relocation.hpp"

namespace clstress::control_flow {

bool duplicate_statement(Mutation& m) {
  const Node* statement = m.pick(is_nestable);
  const Node* place = statement == nullptr ? nullptr : pick_destination(m, *statement);
  if (place == nullptr) return false;
  m.insert_before(*place, m.text(*statement));
  return true;
}

}  // namespace clstress::control_flow
