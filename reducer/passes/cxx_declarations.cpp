// namespace n { struct S : B { int f(); S() : m(1) {} }; }  ->  struct S { S() {} };
// What C++ uses without naming it, such as an operator or a destructor, cannot be known to be
// unused, so each is tried.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

bool is_cxx_item(const Node& node) {
  if (node.parent == nullptr || any_within(node, [](const Node& part) { return part.is_kernel; })) {
    return false;
  }
  const bool declares_cxx =
      node.kind == Kind::declaration && std::ranges::any_of(node.children, &Node::is_cxx);
  const bool is_item = node.kind == Kind::function || node.kind == Kind::namespace_ ||
                       node.kind == Kind::other_declaration || node.kind == Kind::declaration;
  return is_item && (node.is_cxx || declares_cxx || node.parent->kind == Kind::namespace_);
}

Opportunity without_namespace(const PassInput& input, const Node& scope) {
  Opportunity change{keep_only(scope.range, scope.list_range), scope.range};
  const std::vector<Token>& tokens = input.tokens;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i].text == scope.name && tokens[i + 1].text == ":" && tokens[i + 2].text == ":") {
      change.edits.push_back(erase({tokens[i].range.begin, tokens[i + 2].range.end}));
    } else if (i + 3 < tokens.size() && tokens[i].text == "using" &&
               tokens[i + 2].text == scope.name) {
      change.edits.push_back(erase({tokens[i].range.begin, tokens[i + 3].range.end}));
    }
  }
  return change;
}

void list_initialisers(const Node& constructor, Opportunities& found) {
  std::vector<const Node*> members = constructor.children;
  std::erase_if(members, [](const Node* child) { return !child->is_expression(); });
  if (!all_editable(members)) return;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Range with_colon{constructor.list_range.end + 1, members[i]->range.end};
    found.push_back(
        {{members.size() > 1 ? erase_item(members, i) : erase(with_colon)}, members[i]->range});
  }
}

}  // namespace

Opportunities cxx_declarations(const PassInput& input) {
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (!input.program.is_cxx || !node.editable) continue;
    if (is_cxx_item(node)) found.push_back({{erase(node.range)}, node.range});
    if (node.kind == Kind::namespace_) found.push_back(without_namespace(input, node));
    if (node.kind == Kind::function) list_initialisers(node, found);
    if (node.kind == Kind::range_for && node[2].editable) {
      found.push_back({keep_only(node.range, node[2].range), node.range});
    }
    if (node.kind == Kind::record && !node.name.empty() &&
        node.list_range.begin > node.name_range.end) {
      const Range bases{node.name_range.end, node.list_range.begin - 1};
      if (!input.tokens_in(bases).empty()) found.push_back({{erase(bases)}, bases});
    }
  }
  return found;
}

}  // namespace clstress::passes
