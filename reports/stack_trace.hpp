// Stack traces as text.
#pragma once

#include <string>

#include "core/outcome.hpp"

namespace clstress {

// "function at file:line (module+0x1a2b)", as far as these are known.
std::string frame_text(const Frame& frame);

// A numbered line for each of the innermost frames. A recursion is shown once, with its count.
std::string stack_text(Stack frames);

}  // namespace clstress
