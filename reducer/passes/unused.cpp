// void idle() {...} kernel void k() { int a, b; f(b); }  ->  kernel void k() { int b; f(b); }
#include "reducer/passes/unused.hpp"

#include <unordered_map>

#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// Mentions are counted by spelling, since the tree does not show where a type is used.
using Mentions = std::unordered_map<std::string_view, int>;

std::vector<std::string_view> names_declared_by(const Node& item) {
  if (item.kind == Kind::function) return {item.name};
  std::vector<std::string_view> names;
  for (const Node& node : subtree(item)) {
    const bool has_name = node.kind == Kind::variable || node.kind == Kind::alias ||
                          node.kind == Kind::record || node.kind == Kind::enumeration ||
                          node.kind == Kind::enumerator;
    const Node* member = enclosing(node, Kind::function);
    if (has_name && !node.name.empty() && (member == nullptr || !is_within(*member, item))) {
      names.emplace_back(node.name);
    }
  }
  return names;
}

// C++ uses these without naming them.
bool may_be_used_unnamed(const Node& node) {
  if (node.kind == Kind::function) {
    return node.is_cxx && (node.name.starts_with("operator") || node.name.starts_with("~"));
  }
  return node.kind == Kind::namespace_ || node.kind == Kind::other_declaration ||
         (node.kind == Kind::variable && node.is_cxx);
}

class DeadCode {
 public:
  // With `kept`, what only dead code mentions is dead too.
  DeadCode(const PassInput& input, const std::set<std::string>* kept) : input_(input), kept_(kept) {
    for (const Token& token : input.tokens) ++mentions_[token.text];
    const std::vector<const Node*>& items = input.program.unit().children;
    for (const Node* item : items) {
      if (item->editable) forget(item->range, names_declared_by(*item), true);
    }
    // Backwards, because a declaration comes before its uses.
    for (std::size_t i = items.size(); i-- > 0;) {
      const Node* item = items[i];
      const bool is_dropped = item->editable && !item->is_kernel && drop_item(*item);
      if (!is_dropped || kept_ == nullptr) drop_parts(*item);
    }
    std::ranges::reverse(found_);
  }

  Opportunities take() { return std::move(found_); }

 private:
  // Stops counting either the `own` names in the range, or all the others.
  void forget(Range range, const std::vector<std::string_view>& own, bool of_own) {
    const std::set<std::string_view> names(own.begin(), own.end());
    for (const Token& token : input_.tokens_in(range)) {
      if (names.contains(token.text) == of_own) --mentions_[token.text];
    }
  }

  bool drop(const Edit& edit, const std::string& name) {
    const std::string label = "declaration " + name;
    if (kept_ != nullptr && kept_->contains(label)) return false;
    found_.push_back({{edit}, edit.range, 0, label});
    return true;
  }

  bool drop_item(const Node& item) {
    if (may_be_used_unnamed(item)) return false;
    const std::vector<std::string_view> names = names_declared_by(item);
    if (std::ranges::any_of(names, [&](std::string_view name) { return mentions_[name] > 0; })) {
      return false;
    }
    if (!drop(erase(item.range), names.empty() ? "" : std::string(names.back()))) return false;
    if (kept_ != nullptr) forget(item.range, names, false);
    return true;
  }

  bool is_dead(const Node& declared) {
    if (may_be_used_unnamed(declared)) return false;
    // A constant of C++ may be used in a type, where the tree does not show it.
    if (declared.kind == Kind::variable && !(input_.program.is_cxx && declared.type->is_const)) {
      return std::ranges::all_of(declared.uses,
                                 [&](const Node* use) { return dead_uses_.contains(use); });
    }
    const auto words = input_.tokens_in({declared.parent->range.end, UINT32_MAX});
    return std::ranges::none_of(names_declared_by(declared), [&](std::string_view name) {
      return std::ranges::find(words, name, &Token::text) != words.end();
    });
  }

  void drop_parts(const Node& item) {
    const std::span<const Node> nodes = subtree(item);
    for (std::size_t i = nodes.size(); i-- > 0;) {
      const Node* node = &nodes[i];
      if (node->parent->kind != Kind::declaration || node->kind == Kind::field) continue;
      const bool is_declarator = node->kind == Kind::variable || node->kind == Kind::alias;
      const bool is_part = shares_declaration(*node) ? is_declarator : node->parent != &item;
      if (!is_part || !node->editable || !node->parent->editable || !is_dead(*node)) continue;
      if (!drop(erase_declared(input_, *node), scoped_name(*node)) || kept_ == nullptr) continue;
      for (const Node& inner : subtree(*node)) dead_uses_.insert(&inner);
    }
  }

  const PassInput& input_;
  const std::set<std::string>* kept_;
  Mentions mentions_;
  std::set<const Node*> dead_uses_;
  Opportunities found_;
};

}  // namespace

Opportunities unused(const PassInput& input) { return DeadCode(input, nullptr).take(); }

Opportunities unreachable(const PassInput& input, const std::set<std::string>& kept) {
  return DeadCode(input, &kept).take();
}

}  // namespace clstress::passes
