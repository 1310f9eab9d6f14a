// if (c) { x = (a); ; } else {}  ->  if (c) x = a;
// Parentheses, braces and semicolons that change nothing.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// Higher binds tighter.
int binding_of(const Node& expression) {
  switch (expression.kind) {
    case Kind::binary: return expression.name == "," ? 0 : 3;
    case Kind::assignment: return 1;
    case Kind::conditional: return 2;
    case Kind::unary: return expression.is_postfix ? 5 : 4;
    case Kind::cast:
    case Kind::size_of:
    case Kind::vector_literal: return 4;
    default: return 5;
  }
}

bool are_needless_parentheses(const Node& node) {
  const Node& user = *node.parent;
  const int inner = binding_of(node[0]);
  switch (user.kind) {
    case Kind::size_of:
    case Kind::vector_literal:
    case Kind::other_expression: return false;
    case Kind::subscript: return &user[0] != &node || inner == 5;
    case Kind::member:
    case Kind::swizzle: return inner == 5 && node[0].kind != Kind::literal;
    case Kind::unary: return inner >= binding_of(user);
    case Kind::cast:
    case Kind::binary: return inner >= 4;
    case Kind::conditional: return inner >= 3;
    default: return inner >= 1;
  }
}

bool does_nothing(const Node& node) {
  return node.kind == Kind::empty || (node.kind == Kind::block && node.children.empty());
}

std::vector<Edit> simpler_block(const Node& block) {
  const Node& holder = *block.parent;
  if (!holder.is_statement()) return {};
  if (holder.kind == Kind::block) return keep_only(block.range, block.list_range);
  if (block.children.empty()) return {replace(block.range, ";")};
  const bool could_take_else =
      holder.kind == Kind::if_ && holder.children.size() > 2 && contains_kind(block, Kind::if_);
  if (block.children.size() > 1 || block[0].kind == Kind::declaration || could_take_else) return {};
  return keep_only(block.range, block.list_range);
}

// The semicolon of `here: ; next();`.
bool is_needless_semicolon(const Node& node) {
  const Node& holder = *node.parent;
  if (holder.kind == Kind::block) return true;
  const bool marks =
      holder.kind == Kind::label || holder.kind == Kind::case_ || holder.kind == Kind::default_;
  if (!marks || holder.parent->kind != Kind::block) return false;
  const std::size_t next = index_in_parent(holder) + 1;
  return next < holder.parent->children.size() &&
         (*holder.parent)[next].kind != Kind::declaration && !does_nothing((*holder.parent)[next]);
}

std::vector<Edit> without_punctuation(const Node& node) {
  if (node.kind == Kind::parentheses && node[0].editable && are_needless_parentheses(node)) {
    return keep_only(node.range, node[0].range);
  }
  if (node.kind == Kind::block) return simpler_block(node);
  if (node.kind == Kind::empty && is_needless_semicolon(node)) return {erase(node.range)};
  if (node.kind == Kind::if_ && node.children.size() > 2 && does_nothing(node[2]) &&
      node[1].editable) {
    return {erase({node[1].range.end, node.range.end})};
  }
  return {};
}

}  // namespace

Opportunities punctuation(const PassInput& input) {
  constexpr std::size_t label_tokens = 16;
  Opportunities found;
  for (const Node& node : input.program.nodes) {
    if (!node.editable || node.parent == nullptr) continue;
    std::vector<Edit> edits = without_punctuation(node);
    if (edits.empty()) continue;
    const auto tokens = input.tokens_in(node.range);
    found.push_back({std::move(edits), node.range, 0,
                     joined(tokens.first(std::min(tokens.size(), label_tokens)))});
  }
  return found;
}

}  // namespace clstress::passes
