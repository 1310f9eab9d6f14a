// x = rotate(a, b) + c;  ->  x = a + c;
// The rarer the construct, the sooner it is tried.
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals operands(const ProposerInput& input) {
  Proposals found;
  for (const Node& node : input.program.nodes) {
    const bool computes = node.kind == Kind::binary || node.kind == Kind::cast ||
                          node.kind == Kind::call || node.kind == Kind::conditional ||
                          node.kind == Kind::swizzle || node.kind == Kind::other_expression ||
                          node.kind == Kind::unary;
    if (!computes || !node.editable || node.parent->kind == Kind::expression_statement) continue;
    const auto simpler = std::ranges::find_if(node.children, [&](const Node* operand) {
      return operand->editable && operand->type->kind == node.type->kind &&
             operand->type->name == node.type->name && operand->kind != Kind::binary;
    });
    if (simpler == node.children.end()) continue;
    found.push_back(
        {fmt::format("Write {} for {}", input.quoted((*simpler)->range), input.quoted(node.range)),
         {{node.range, input.program.text(**simpler)}},
         0.6 * risk_of(node)});
  }
  return found;
}

}  // namespace clstress::workarounds
