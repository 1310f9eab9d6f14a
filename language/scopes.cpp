#include "language/scopes.hpp"

#include <unordered_set>

#include "core/text.hpp"
#include "language/numeric.hpp"
#include "language/queries.hpp"

namespace clstress {
namespace {

// Flags, samplers, events and the arguments of a compiler's built-ins may have to be constants.
bool demands_constants(const Node& user) {
  if (user.kind == Kind::call && user.target == nullptr) {
    return user.name.starts_with("__") || contains(user.name, "barrier") ||
           contains(user.name, "fence");
  }
  return user.kind == Kind::enumerator || user.kind == Kind::size_of ||
         user.type->kind == TypeKind::sampler ||
         (user.kind == Kind::cast && user.type->kind == TypeKind::other) ||
         (user.is_expression() && user.converted->kind == TypeKind::sampler);
}

bool is_closure(const Node& node) {
  return node.kind == Kind::block_literal || node.kind == Kind::lambda;
}

}  // namespace

const Node* routine_of(const Node& node) {
  const Node* outer = node.parent;
  while (outer != nullptr && outer->kind != Kind::function && !is_closure(*outer)) {
    outer = outer->parent;
  }
  return outer;
}

const Node* place_of(const Node& expression) {
  for (const Node* outer = expression.parent; outer != nullptr; outer = outer->parent) {
    if (is_closure(*outer)) break;
    if (is_place(*outer)) return outer;
  }
  return nullptr;
}

std::vector<const Node*> outer_references(const Node& code) {
  const Node& function = top_level_of(code);
  std::vector<const Node*> references;
  for (const Node& node : subtree(code)) {
    const bool refers = node.kind == Kind::reference || node.kind == Kind::call;  // Of a block.
    if (refers && node.target > &function && node.target < &code) references.push_back(&node);
  }
  return references;
}

std::vector<const Node*> outer_variables(const Node& code) {
  std::vector<const Node*> variables;
  std::unordered_set<const Node*> seen;
  for (const Node* reference : outer_references(code)) {
    if (seen.insert(reference->target).second) variables.push_back(reference->target);
  }
  return variables;
}

bool declares_types(const Node& function) {
  return any_within(function, [](const Node& node) {
    return node.kind == Kind::record || node.kind == Kind::enumeration || node.kind == Kind::alias;
  });
}

bool declares_local_memory(const Node& function) {
  return any_within(function, [](const Node& node) {
    return node.kind == Kind::variable && node.type->space == Space::local;
  });
}

bool is_assignable_at(const Node& variable, const Node& place) {
  const Node* owner = routine_of(variable);
  return !variable.type->is_const && variable.type->space != Space::constant &&
         (owner == nullptr || owner == routine_of(place));
}

bool is_used_after(const Node& variable, const Node& place) {
  return std::ranges::any_of(variable.uses, [&](const Node* use) { return use > &place; });
}

bool is_replaceable_value(const Node& node) {
  if (!node.is_expression() || !node.editable || node.needs_constant) return false;
  if (node.kind == Kind::parentheses || node.kind == Kind::initialiser_list) return false;
  if (!numeric_of(*node.type) || !node.converted->is_numeric() || node.name == ",") return false;
  if (node.is_lvalue && !node.is_read) return false;
  const Node& holder = *node.parent;
  if (holder.kind == Kind::expression_statement) return false;
  if (holder.kind == Kind::for_ && &holder[1] != &node) return false;
  for (const Node* user = node.parent; !user->is_statement(); user = user->parent) {
    if (user->parent == nullptr || demands_constants(*user)) return false;
  }
  return place_of(node) != nullptr;
}

}  // namespace clstress
