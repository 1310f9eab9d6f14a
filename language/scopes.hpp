// What code takes from its surroundings, and so where it may be moved or what may replace it.
#pragma once

#include <vector>

#include "language/program.hpp"

namespace clstress {

// The innermost function or block literal around the node: jumps cannot leave it. Null at program
// scope.
const Node* routine_of(const Node& node);

// The innermost place that holds the expression, in the same routine; or null.
const Node* place_of(const Node& expression);

// The references in `code` to what its function declares outside it.
std::vector<const Node*> outer_references(const Node& code);
// Their targets, each once, in order of first use.
std::vector<const Node*> outer_variables(const Node& code);

// Whether the function has types of its own, which its code cannot take elsewhere.
bool declares_types(const Node& function);
bool declares_local_memory(const Node& function);

// Whether a statement at the place may assign to the visible variable.
bool is_assignable_at(const Node& variable, const Node& place);

// Whether the place, or code below it, names the variable: else a new value of it would be dead.
bool is_used_after(const Node& variable, const Node& place);

// A number or vector that is computed at run time and used, so that any expression of its type may
// stand for it. It has a place_of().
bool is_replaceable_value(const Node& node);

}  // namespace clstress
