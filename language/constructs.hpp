// The built-ins and kinds of statement that a kernel uses. They tell miscompilations apart.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/program.hpp"

namespace clstress {

// A built-in's name without a vector's width: "convert_int4_rte" gives "convert_int_rte".
std::string without_width(std::string_view builtin);

// The built-ins that the program calls, without widths, sorted. Those that only say which
// work-item is running, and as_type, are left out.
std::vector<std::string> builtins_in(const Program& program);

// Those built-ins, and any of "if", "loop", "switch", "goto", "return" (from a kernel), "helper"
// (a call of the program's own function), "struct" and "union". A program with none of these gives
// its arithmetic operators, such as "/". Sorted.
std::vector<std::string> constructs_in(const Program& program);

// Whether it has no branch, loop or helper call.
bool is_straight_line(const Program& program);

}  // namespace clstress
