// typedef uint id; id a;  ->  uint a;
// typedef struct {...} s; s a;  ->  struct s {...}; struct s a;
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// Drops the typedef from the declaration, and returns what must then be written for its name.
std::string remove_alias(const PassInput& input, const Node& alias, std::vector<Edit>& edits) {
  const Node& declaration = *alias.parent;
  const auto head = input.tokens_in({declaration.range.begin, alias.name_range.begin});
  if (head.size() < 2 || head.front().text != "typedef") return "";
  if (declaration.children.size() == 1) {
    edits.push_back(erase(declaration.range));
    return joined(head.subspan(1));
  }
  if (head.size() < 4 || head.back().text != "}") return "";
  const bool has_tag = head[2].text != "{";
  edits = {erase(head[0].range), erase(alias.name_range)};
  if (!has_tag) edits.push_back(insert(head[2].range.begin, alias.name));
  return joined(head.subspan(1, has_tag ? 2 : 1)) + (has_tag ? "" : alias.name);
}

}  // namespace

Opportunities typedefs(const PassInput& input) {
  Opportunities found;
  for (const Node& alias : input.program.nodes) {
    if (alias.kind != Kind::alias || !alias.editable || !alias.parent->editable) continue;
    Opportunity change{.site = alias.parent->range};
    const std::string type = remove_alias(input, alias, change.edits);
    if (type.empty()) continue;
    std::string_view previous;
    for (const Token& token : input.tokens_in({alias.parent->range.end, UINT32_MAX})) {
      const bool is_tag = previous == "struct" || previous == "union" || previous == "enum";
      if (token.text == alias.name && !is_tag) change.edits.push_back(replace(token.range, type));
      previous = token.text;
    }
    found.push_back(std::move(change));
  }
  return found;
}

}  // namespace clstress::passes
