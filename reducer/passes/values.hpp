// The bytes of a launch's values, as source text and as a side file's numbers.
#pragma once

#include <string>
#include <string_view>

#include "core/launch_plan.hpp"
#include "language/numeric.hpp"

namespace clstress::passes {

// An expression of exactly this type and value, which needs no parentheses as an operand.
std::string literal_of(Numeric type, std::string_view bytes);

// Fills the argument with the pattern: as `values` if it is short and numbers can say it exactly,
// or else as `data`. `element` has the scalars that `values` lists.
void set_pattern(ArgumentValue& argument, const KernelArgument& element, std::string pattern);

// The key under which the launch describes the argument, or would.
std::string argument_key(const Launch& sizes, const std::string& kernel, const std::string& name);

}  // namespace clstress::passes
