#pragma once

#include <string>
#include <string_view>

namespace clstress {

// A unified diff of repro.cl; empty when the two are equal.
std::string diff_text(std::string_view before, std::string_view after);

}  // namespace clstress
