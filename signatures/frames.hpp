// Picks the frames of a stack that locate a failure.
#pragma once

#include <string>
#include <vector>

#include "core/outcome.hpp"

namespace clstress {

// Without parameters and template arguments.
Function function_of(const Frame& frame);

// The driver's own functions, innermost first: not those of the C and C++ libraries, of aborting
// and allocating, or of the worker.
std::vector<Function> driver_functions(const Stack& frames);

// Whether the function is part of one of LLVM's pass managers.
bool runs_passes(const Function& function);

// One function of a recursion, the same wherever the stack was truncated; nothing when none
// repeats.
std::optional<Function> recursing_function(const Stack& frames);

// The part of the compiler that the samples of a hang are in, the same whenever they were taken.
std::optional<Function> runaway_function(const std::vector<Stack>& samples);

}  // namespace clstress
