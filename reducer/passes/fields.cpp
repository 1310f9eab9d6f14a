// struct s { int unused, b; } x = {1, 2};  ->  struct s { int b; } x = {2};
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities fields(const PassInput& input) {
  std::map<const Node*, std::vector<const Node*>> initialisers;  // By record.
  for (const Node& node : input.program.nodes) {
    if (node.kind == Kind::initialiser_list && node.editable && all_editable(node.children)) {
      initialisers[node.type->declaration].push_back(&node);
    }
  }
  Opportunities found;
  for (const Node& record : input.program.nodes) {
    if (record.kind != Kind::record) continue;
    const std::vector<const Node*> members = fields_of(record);
    // A struct may not be empty.
    const bool keep_last =
        std::ranges::all_of(members, [](const Node* field) { return field->uses.empty(); });
    for (std::size_t i = 0; i + (keep_last ? 1 : 0) < members.size(); ++i) {
      const Node& field = *members[i];
      if (!field.editable || !field.uses.empty() || field.name.empty()) continue;
      Opportunity removal{{erase_declared(input, field)}, field.range, 0, "field " + field.name};
      for (const Node* list : initialisers[&record]) {
        if (i >= list->children.size()) continue;
        removal.edits.push_back(list->children.size() > 1 ? erase_item(list->children, i)
                                                          : replace((*list)[0].range, "0"));
      }
      found.push_back(std::move(removal));
    }
  }
  return found;
}

}  // namespace clstress::passes
