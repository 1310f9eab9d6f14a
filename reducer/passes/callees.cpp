// void f(int a) { g(a); g(1); }  ...  f(x);  ->  g(x);
// Calls skip a link in a chain of helpers.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities callees(const PassInput& input) {
  Opportunities found;
  for (const Node* function : input.program.unit().children) {
    if (!is_definition(*function) || function->uses.empty()) continue;
    const std::span<const Node> nodes = subtree(*function);
    const auto inner = std::ranges::find_if(nodes, [&](const Node& node) {
      return node.kind == Kind::call && node.target != nullptr && node.target != function &&
             node.children.size() == parameters_of(*function).size();
    });
    if (inner == nodes.end()) continue;
    Opportunity bypass{.site = function->range};
    for (const Node* call : function->uses) {
      if (call->editable) bypass.edits.push_back(replace(call->name_range, inner->name));
    }
    found.push_back(std::move(bypass));
  }
  return found;
}

}  // namespace clstress::passes
