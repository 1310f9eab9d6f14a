// The "{}" in a user's shell command.
#pragma once

#include <string>
#include <string_view>

namespace clstress {

// Replaces each "{}" with a use of this exported variable. The shell never splits or runs its
// value, whether the "{}" is bare, in quotes, or in the script of an inner `sh -c`.
std::string with_variable_for_placeholder(std::string_view command, const std::string& variable);

}  // namespace clstress
