// Deletes a statement, or a variable or function that nothing uses.
//
// before: kernel void k(global int *p) { p[0] = 1; p[1] = 2; }
// after:  kernel void k(global int *p) { p[1] = 2; }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {
namespace {

bool is_dispensable(const Node& node) {
  if (node.kind == Kind::function)
    return !node.is_kernel && node.target == &node && node.uses.empty();
  if (node.kind == Kind::declaration) {
    return (is_place(node) || node.parent->kind == Kind::unit) &&
           std::ranges::all_of(node.children, [](const Node* declared) {
             return declared->kind == Kind::variable && declared->uses.empty();
           });
  }
  return is_place(node) && !contains_kind(node, Kind::label) &&
         (routine_of(node)->type->kind == TypeKind::void_ || !contains_kind(node, Kind::return_));
}

}  // namespace

bool delete_statement(Mutation& m) {
  const Node* victim = m.pick(is_dispensable);
  if (victim == nullptr) return false;
  const Kind holder = victim->parent->kind;
  m.replace(*victim, holder == Kind::block || holder == Kind::unit ? "" : ";");
  return true;
}

}  // namespace clstress::control_flow
