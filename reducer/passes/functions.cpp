// f(a); x = f(b) + 1;  ->  x = 0 + 1;
// Every call of one helper at once, so that the helper goes too.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities functions(const PassInput& input) {
  Opportunities found;
  for (const Node* function : input.program.unit().children) {
    if (!is_definition(*function) || function->uses.empty()) continue;
    Opportunity cut{.site = function->range};
    EditedRanges edited;
    for (const Node* call : function->uses) {
      if (call->kind != Kind::call || !call->editable) continue;
      const bool is_statement = call->parent->kind == Kind::expression_statement;
      const Edit edit = is_statement
                            ? erase_statement(*call->parent)
                            : replace(call->range, number_as(*call->type, "0").value_or(""));
      if (edited.overlaps({edit})) continue;
      edited.add({edit});
      cut.edits.push_back(edit);
    }
    found.push_back(std::move(cut));
  }
  return found;
}

}  // namespace clstress::passes
