// Finding the statements that store to shared memory, and the parts that new updates are made of.
#pragma once

#include "language/memory.hpp"
#include "mutators/synthesis.hpp"

namespace clstress::rmw_alias {

// A statement `target = value;` or `target += value;`. The target is a number in __global, __local
// or generic memory; it has an address, and may be evaluated twice.
struct Store {
  const Node& statement;
  const Node& assignment;
  const Node& target;
  const Node& value;
  Numeric type;
};

inline std::optional<Store> as_store(const Node& node) {
  if (node.kind != Kind::expression_statement) return {};
  const Node& assignment = without_parentheses(node[0]);
  if (assignment.kind != Kind::assignment) return {};
  const Node& target = assignment[0];
  const Node& value = assignment[1];
  const std::optional<Numeric> type = numeric_of(*target.type);
  if (!type || target.type->space == Space::private_ || target.has_side_effects) return {};
  if (!is_place(node) || !target.editable || !value.editable || !has_address(target)) return {};
  return Store{node, assignment, target, value, *type};
}

template <class Predicate>
std::optional<Store> pick_store(Mutation& m, Predicate accepts) {
  const Node* statement = m.pick([&](const Node& node) {
    const std::optional<Store> store = as_store(node);
    return store && accepts(*store);
  });
  return statement == nullptr ? std::nullopt : as_store(*statement);
}

inline std::optional<Store> pick_store(Mutation& m) {
  return pick_store(m, [](const Store& /*store*/) { return true; });
}

inline bool is_plain(const Store& store) { return store.assignment.name == "="; }

inline std::string address_of(const Mutation& m, const Store& store) {
  return "&" + m.text(store.target);
}

// Declares a pointer that can hold the target's address.
inline std::string pointer_like(const Store& store, std::string_view name) {
  return declare(pointer_to(*store.target.type), name);
}

// The type of a pointer to the same memory, seen as numbers of another type.
inline std::string view_type(const Store& store, Numeric seen_as) {
  Type element = *store.target.type;
  element.name = seen_as.name();
  return spell(pointer_to(element));
}

// The value of a plain store, converted as the assignment converts it.
inline std::string stored_value(const Mutation& m, const Store& store) {
  std::string value = operand(m.text(store.value));
  if (numeric_of(*store.value.type) == store.type) return value;
  return fmt::format("(({}){})", store.type.name(), value);
}

inline std::string mixing_operator(Mutation& m, Numeric type) {
  return type.is_float() ? m.one_of({"+", "-", "*"}) : m.one_of({"+", "-", "*", "^", "|"});
}

// A uint that is known only at run time to be one of the few from 0 to `mask`.
inline std::string small_index(Mutation& m, const Node& place, unsigned mask) {
  return fmt::format("({} & {})", value_of(m, uint_type, place), mask);
}

// A pointer to writable numbers in the store's address space, which may therefore alias its target.
inline const Node* pick_possible_alias(Mutation& m, const Store& store) {
  return m.pick_visible(store.statement, [&](const Node& variable) {
    const Type& type = *variable.type;
    return type.points_to(store.target.type->space) && is_initialised(variable) &&
           !type.element->is_const && type.element->is_numeric() && type.element->name != "half";
  });
}

}  // namespace clstress::rmw_alias
