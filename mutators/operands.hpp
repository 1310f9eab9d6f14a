// What new code works on: places, values that the program computes, and memory in a chosen address
// space.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include "core/text.hpp"
#include "language/scopes.hpp"
#include "mutators/synthesis.hpp"

namespace clstress {

// A place outside any block literal, where the variables in scope can be written and indexed.
bool is_open_place(const Node& node);
// Such a place that does something, and can be copied or moved into a new branch or loop.
bool is_nestable(const Node& node);

// Of a node whose type is numeric.
inline Numeric numeric_type(const Node& node) { return *numeric_of(*node.type); }
// A scalar, or less often a vector, that the mutant may use.
Numeric any_numeric(Mutation& m);

// A random replaceable value that the predicate accepts, with its type enabled; or null.
template <class Predicate>
const Node* pick_value(Mutation& m, Predicate accepts) {
  const Node* value =
      m.pick([&](const Node& node) { return is_replaceable_value(node) && accepts(node); });
  return value != nullptr && enable_type(m, numeric_type(*value)) ? value : nullptr;
}
// The same, but in an open place and no literal: what is done to it is not folded away.
template <class Predicate>
const Node* pick_operand(Mutation& m, Predicate accepts) {
  return pick_value(m, [&](const Node& node) {
    return node.kind != Kind::literal && is_open_place(*place_of(node)) && accepts(node);
  });
}
inline const Node* pick_operand(Mutation& m) {
  return pick_operand(m, [](const Node& /*node*/) { return true; });
}

// An integer expression that is 0 in every launch, for a reason that only the runtime knows.
std::string opaque_zero(Mutation& m);
// A uint below the bound that the optimiser cannot know. It can stand as an operand.
std::string index_below(Mutation& m, unsigned bound, const Node& place);

// Memory that new code may treat as an array of `length` elements.
struct Storage {
  static constexpr unsigned length = 16;

  Space space = Space::private_;
  std::string pointer;    // It can stand as an operand.
  std::string setup;      // Statements to put before its first use; often none.
  std::string read_back;  // Statements that keep earlier stores to it alive; none for a buffer.
};

// In one of the spaces: a view of a buffer that is in scope, or a new array. Nothing when the place
// has no writable __global buffer, or is outside a kernel for __local.
std::optional<Storage> storage_in(Mutation& m, std::initializer_list<Space> spaces, Numeric element,
                                  const Node& place);

}  // namespace clstress
