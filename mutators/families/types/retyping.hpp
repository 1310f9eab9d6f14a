// Changes the type of an object while the code around it goes on computing with the old one.
#pragma once

#include <vector>

#include "mutators/operands.hpp"

namespace clstress::types {

// Whether the lvalues, in source order, are only read, or updated by statements of their own.
bool can_repair(const std::vector<const Node*>& accesses);
// Converts what they read from `now` to `before`, and what they store the other way.
void repair(Mutation& m, const std::vector<const Node*>& accesses, Numeric before, Numeric now);

// A scalar or a vector, mostly of the same width.
Numeric another_type(Mutation& m, Numeric type);
// The type, with its space and qualifiers, under another name.
Type renamed(Type type, const std::string& name);

}  // namespace clstress::types
