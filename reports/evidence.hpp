// Stacks and differences, laid out for reading.
#pragma once

#include <string>
#include <string_view>

#include "core/outcome.hpp"

namespace clstress {

// "function at file:line (module+0x1a2b)", as far as these are known.
std::string frame_text(const Frame& frame);

// A numbered line for each of the innermost frames. A recursion is shown once, with its count.
std::string stack_text(Stack frames);

// A unified diff of repro.cl; empty when the two are equal.
std::string diff_text(std::string_view before, std::string_view after);

}  // namespace clstress
