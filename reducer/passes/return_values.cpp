// int f() { return g(); }  ->  void f() { g(); }
// For a helper whose callers all ignore its result.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities return_values(const PassInput& input) {
  const auto ignores_result = [](const Node* call) {
    return call->parent->kind == Kind::expression_statement;
  };
  Opportunities found;
  for (const Node* function : input.program.unit().children) {
    if (!is_definition(*function) || function->type->kind == TypeKind::void_ ||
        !std::ranges::all_of(function->uses, ignores_result)) {
      continue;
    }
    Opportunity change{.site = function->range};
    for (const Node* declaration : declarations_of(*function)) {
      if (declaration->editable) change.edits.push_back(replace(declaration->type_range, "void"));
    }
    for (const Node& node : subtree(*function)) {
      if (node.kind == Kind::return_ && node.editable && all_editable(node.children) &&
          !node.children.empty()) {
        change.edits.push_back(erase({node.range.begin, node[0].range.begin}));
      }
    }
    found.push_back(std::move(change));
  }
  return found;
}

}  // namespace clstress::passes
