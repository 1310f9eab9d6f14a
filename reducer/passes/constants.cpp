// x = a[i] * b;  ->  x = 0;        if (a < b)  ->  if (1)
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

bool may_become_number(const Node& node) {
  if (!node.is_expression() || !node.editable || node.kind == Kind::parentheses) return false;
  if (node.kind == Kind::literal || node.kind == Kind::reference) return false;
  if (node.is_lvalue && !node.is_read) return false;
  const Node* user = node.parent;
  while (user->kind == Kind::parentheses) user = user->parent;
  const bool makes_pointer = user->kind == Kind::cast && user->type->kind == TypeKind::pointer;
  return !makes_pointer && user->kind != Kind::expression_statement;
}

// Where 0 would be the same as removing the code, or would be undefined.
bool wants_one(const Node& node) {
  const Node& user = *node.parent;
  if (user.kind == Kind::parentheses) return wants_one(user);
  const bool divides = user.name.starts_with("/") || user.name.starts_with("%");
  return user.is_loop() || user.kind == Kind::if_ || (divides && user.children.back() == &node);
}

}  // namespace

Opportunities constants(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (!may_become_number(node)) continue;
    if (const auto number = number_as(*node.type, wants_one(node) ? "1" : "0")) {
      found.push_back(
          {{replace(node.range, *number)}, node.range, depth_among(node, &Node::is_expression)});
    }
  }
  return found;
}

}  // namespace clstress::passes
