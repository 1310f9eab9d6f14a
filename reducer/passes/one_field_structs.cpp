// struct s { int m; }; struct s a, *p; a.m = p->m;  ->  int a, *p; a = *p;
// A struct or union of one field becomes that field.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities one_field_structs(const PassInput& input) {
  Opportunities found;
  for (const Node& record : input.program.nodes) {
    if (record.kind != Kind::record || !record.editable || record.name.empty()) continue;
    const std::vector<const Node*> members = fields_of(record);
    if (members.size() != 1 || !members.front()->type->is_numeric()) continue;
    const Node& field = *members.front();
    Opportunity change{.site = record.range};
    const auto later = input.tokens_in({record.range.end, UINT32_MAX});
    for (std::size_t i = 1; i < later.size(); ++i) {
      if (later[i].text != record.name) continue;
      change.edits.push_back(
          replace({later[i - 1].range.begin, later[i].range.end}, field.type->name));
    }
    for (const Node* use : field.uses) {
      if (!use->editable || use->children.empty() || !(*use)[0].editable) continue;
      change.edits.push_back(insert(use->range.begin, use->is_arrow ? "(*" : "("));
      change.edits.push_back(replace({(*use)[0].range.end, use->range.end}, ")"));
    }
    found.push_back(std::move(change));
  }
  return found;
}

}  // namespace clstress::passes
