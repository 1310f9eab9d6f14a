// Changes the type of an object while the code that uses it still computes in the old type.
#pragma once

#include <vector>

#include "mutators/operands.hpp"

namespace clstress::types {

// Whether the lvalues, in source order, are only read, or updated by statements of their own.
bool can_convert_accesses(const std::vector<const Node*>& accesses);
// Converts what they read from `now` to `before`, and what they store the other way.
void convert_accesses(Mutation& m, const std::vector<const Node*>& accesses, Numeric before,
                      Numeric now);

// A scalar or a vector, mostly of the same width.
Numeric another_type(Mutation& m, Numeric type);
// The type, with its space and qualifiers, under another name.
Type renamed(Type type, const std::string& name);

}  // namespace clstress::types
