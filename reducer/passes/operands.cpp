// a + f(b)  ->  a,  or f(b)        f(b)  ->  b        p[i]  ->  *p
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

bool is_address(const Type& type) {
  return type.kind == TypeKind::pointer || type.kind == TypeKind::array;
}

// A number must not replace a pointer: maintainers dismiss a report that has a null pointer.
bool can_stand_for(const Node& operand, const Node& whole) {
  if (!operand.is_expression() || !operand.editable) return false;
  if (whole.parent->kind == Kind::expression_statement) return !operand.children.empty();
  return operand.kind != Kind::literal && (is_address(*operand.type) || !is_address(*whole.type));
}

std::vector<Edit> hoist_operand(const Node& whole, const Node& operand) {
  const bool was_bracketed =
      operand.range.begin > whole.range.begin && operand.range.end < whole.range.end;
  if (!was_bracketed) return keep_only(whole.range, operand.range);
  return {replace({whole.range.begin, operand.range.begin}, "("),
          replace({operand.range.end, whole.range.end}, ")")};
}

}  // namespace

Opportunities operands(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (!node.is_expression() || !node.editable || node.kind == Kind::parentheses) continue;
    const unsigned level = depth_among(node, &Node::is_expression);
    if (node.kind != Kind::initialiser_list) {
      for (const Node* operand : node.children) {
        if (!can_stand_for(*operand, node)) continue;
        found.push_back({hoist_operand(node, *operand), node.range, level});
      }
    }
    if (node.kind == Kind::subscript && node[0].editable && is_address(*node[0].type)) {
      found.push_back(
          {{insert(node.range.begin, "(*"), replace({node[0].range.end, node.range.end}, ")")},
           node.range,
           level});
    }
  }
  return found;
}

}  // namespace clstress::passes
