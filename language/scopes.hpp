// Free variables and scopes, which decide where code may be moved and what may replace it.
#pragma once

#include <vector>

#include "language/program.hpp"

namespace clstress {

// The innermost function, block literal or lambda around the node: jumps cannot leave it. Null at
// program scope.
const Node* routine_of(const Node& node);

// The innermost place (see is_place) around the expression, in the same routine; or null.
const Node* place_of(const Node& expression);

// The references in `code` to what its function declares outside it.
std::vector<const Node*> outer_references(const Node& code);
// Their targets, each once, in order of first use.
std::vector<const Node*> outer_variables(const Node& code);

// Whether the function declares types, so that its code cannot be moved out of it.
bool declares_types(const Node& function);
bool declares_local_memory(const Node& function);

// Whether a statement at the place may assign to the visible variable.
bool is_assignable_at(const Node& variable, const Node& place);

// Whether the place or later code uses the variable. If not, a store to it would be dead.
bool is_used_after(const Node& variable, const Node& place);

// A scalar or vector that is computed at run time and used, so that any expression of its type
// may replace it. Its place_of() is not null.
bool is_replaceable_value(const Node& node);

}  // namespace clstress
