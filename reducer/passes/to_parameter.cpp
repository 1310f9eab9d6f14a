// void f(int n) { if (a[i] < b * c) ... }  ->  void f(int n) { if (n) ... }
// A constant would let the optimiser fold away the code that fails. A parameter does not.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

std::optional<std::string> unknown_number_in(const Node& function) {
  std::optional<std::string> loaded;
  for (const Node* parameter : parameters_of(function)) {
    const Type& type = *parameter->type;
    if (parameter->name.empty()) continue;
    if (type.kind == TypeKind::integer) return parameter->name;
    if (type.kind == TypeKind::pointer && type.element->is_scalar()) loaded = "*" + parameter->name;
  }
  return loaded;
}

}  // namespace

Opportunities to_parameter(const PassInput& input) {
  constexpr std::size_t least_nodes = 4;
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (!node.is_expression() || !node.editable || !node.type->is_scalar() ||
        (node.is_lvalue && !node.is_read) || node.parent->kind == Kind::expression_statement) {
      continue;
    }
    const bool is_whole = !node.parent->is_expression() || node.parent->kind == Kind::assignment;
    const bool is_complex = subtree(node).size() >= least_nodes || contains_kind(node, Kind::call);
    const auto number = unknown_number_in(top_level_of(node));
    if (is_whole && is_complex && number)
      found.push_back({{replace(node.range, *number)}, node.range});
  }
  return found;
}

}  // namespace clstress::passes
