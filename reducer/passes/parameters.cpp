// void f(int a, int unused); ... f(1, 2);  ->  void f(int a); ... f(1);
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities parameters(const PassInput& input) {
  Opportunities found;
  for (const Node* function : input.program.unit().children) {
    if (function->kind != Kind::function || function->target != function) continue;
    const std::vector<const Node*> own = parameters_of(*function);
    if (std::ranges::none_of(own, [](const Node* one) { return one->uses.empty(); })) continue;

    std::vector<std::vector<const Node*>> lists;
    for (const Node* declaration : declarations_of(*function)) {
      lists.push_back(parameters_of(*declaration));
    }
    for (const Node* call : function->uses) lists.push_back(call->children);
    if (!std::ranges::all_of(lists, all_editable)) continue;

    for (std::size_t i = 0; i < own.size(); ++i) {
      if (!own[i]->uses.empty()) continue;
      Opportunity removal{.site = own[i]->range, .label = "parameter " + scoped_name(*own[i])};
      EditedRanges edited;
      for (const auto& list : lists) {
        if (i >= list.size() || edited.overlaps({erase_item(list, i)})) continue;
        removal.edits.push_back(erase_item(list, i));
        edited.add({removal.edits.back()});
      }
      found.push_back(std::move(removal));
    }
  }
  return found;
}

}  // namespace clstress::passes
