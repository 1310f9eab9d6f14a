// t = a + 1; f(t);  ->  f((a + 1));
// For a variable that `variables` cannot replace, because it is assigned.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities assignments(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (node.kind != Kind::assignment || node.parent->kind != Kind::expression_statement ||
        !node.parent->editable || !all_editable(node.children) || node[0].kind != Kind::reference ||
        node[0].target == nullptr) {
      continue;
    }
    Opportunity change{{erase_statement(*node.parent)}, node.range};
    for (const Node* use : node[0].target->uses) {
      if (!use->editable || use->range.begin < node.range.end) continue;
      if (!use->is_read) break;
      change.edits.push_back(replace(use->range, "(" + input.program.text(node[1]) + ")"));
    }
    if (change.edits.size() > 1) found.push_back(std::move(change));
  }
  return found;
}

}  // namespace clstress::passes
