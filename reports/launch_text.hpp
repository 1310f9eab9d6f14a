// A finding's launches for a reader: their sizes, and the first values of each argument.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/finding.hpp"

namespace clstress {

// Empty if the failure comes before the arguments are set.
std::string launch_text(const Finding& finding);

// As C writes it. Nothing for a half, an infinity or a NaN, which have no literal.
std::optional<std::string> scalar_literal(std::string_view bytes, ScalarKind kind);
std::string declaration_of(const KernelArgument& argument);       // "global int *out"
std::string join_sizes(const std::vector<std::uint64_t>& sizes);  // "64, 4"

}  // namespace clstress
