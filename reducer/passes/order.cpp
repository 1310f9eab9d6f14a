// k(int n, global int *p) { int b = n; float a = 1; *p = a + b; }
//   ->  k(global int *p, int n) { float a = 1; int b = n; *p = a + b; }
// Declarations and statements that do not depend on each other are sorted by their text without its
// names, and a kernel's parameters by their types.
#include <set>

#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

using Words = std::set<std::string_view>;

bool declares_name(const Node& node) {
  return (node.kind > Kind::unit && node.kind <= Kind::alias) || node.kind == Kind::label;
}

struct Sortable {
  Sortable(const PassInput& input, const Node& code, const Words& declared) : node(&code) {
    for (const Token& token : input.tokens_in(code.range)) {
      const bool is_name = declared.contains(token.text);
      if (is_name) mentions.insert(token.text);
      shape.append(is_name ? "" : token.text).append(" ");
    }
    if (code.kind == Kind::function) {
      changes = {code.name};
      rank = code.is_kernel ? 2 : 1;
    } else if (code.kind == Kind::parameter) {
      rank = code.type->kind == TypeKind::pointer ? 0 : 1;
      if (!code.uses.empty()) first_use = *std::ranges::min_element(code.uses);
    } else {
      rank = code.kind == Kind::declaration ? 0 : 1;
      note_effects(code);
    }
  }

  void note_effects(const Node& statement) {
    jumps = has_jumps(statement);
    for (const Node& part : subtree(statement)) {
      if (declares_name(part)) changes.insert(part.name);
      if (const Node* variable = is_write(part) ? variable_in(part[0]) : nullptr) {
        changes.insert(variable->name);
      }
      writes_memory |= has_outside_effect(part);
      uses_memory |= has_outside_effect(part) ||
                     (part.kind == Kind::call && part.target != nullptr) ||
                     (part.is_expression() &&
                      (part.type->kind == TypeKind::pointer || part.type->kind == TypeKind::array ||
                       part.type->space != Space::private_));
    }
  }

  bool affects(const Sortable& other) const {
    return jumps || (writes_memory && other.uses_memory) ||
           std::ranges::any_of(changes, [&](auto name) { return other.mentions.contains(name); });
  }
  auto key() const { return std::tie(rank, shape, first_use); }

  const Node* node;
  int rank = 0;
  std::string shape;
  const Node* first_use = nullptr;
  Words mentions, changes;
  bool jumps = false, writes_memory = false, uses_memory = false;
};

std::vector<Edit> sorting_edits(const PassInput& input, const std::vector<const Node*>& places,
                                const Words& declared) {
  std::vector<Sortable> left;
  for (const Node* node : places) left.emplace_back(input, *node, declared);
  std::vector<Edit> edits;
  for (const Node* place : places) {
    auto least = left.begin();
    for (auto item = left.begin(); item != left.end(); ++item) {
      const bool is_free = std::none_of(left.begin(), item, [&](const Sortable& earlier) {
        return earlier.affects(*item) || item->affects(earlier);
      });
      if (is_free && item->key() < least->key()) least = item;
    }
    if (least->node != place) {
      edits.push_back(replace(place->range, input.program.text(*least->node)));
    }
    left.erase(least);
  }
  return edits;
}

}  // namespace

Opportunities order(const PassInput& input) {
  constexpr std::size_t most_items = 32;
  Words declared;
  for (const Node& node : input.program.nodes) {
    if (declares_name(node)) declared.insert(node.name);
  }
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    const bool is_entry = node.is_kernel && node.uses.empty() && declarations_of(node).size() == 1;
    if (!is_entry && node.kind != Kind::unit && node.kind != Kind::block) continue;
    const std::vector<const Node*> items = is_entry ? parameters_of(node) : node.children;
    if (items.size() > most_items || !all_editable(items)) continue;
    std::vector<Edit> edits = sorting_edits(input, items, declared);
    if (edits.empty()) continue;
    found.push_back({std::move(edits), {items.front()->range.begin, items.back()->range.end}});
  }
  return found;
}

}  // namespace clstress::passes
