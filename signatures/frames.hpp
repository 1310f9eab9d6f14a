// Which frames of a stack say where a failure is.
#pragma once

#include <string>
#include <vector>

#include "core/outcome.hpp"

namespace clstress {

// "llvm::Value::getName", without parameters and template arguments; in a stripped module,
// "libRusticlOpenCL+0x1a2b0" for the start of the function.
std::string place_of(const Frame& frame);

// The places of the driver's own frames, innermost first: not those of the C and C++ libraries, of
// aborting and allocating, or of the worker.
std::vector<std::string> meaningful_places(const Stack& frames);

// Whether a place is a part of one of LLVM's pass managers.
bool runs_passes(const std::string& place);

// The place that stands for a recursion, wherever the stack was cut; empty when none repeats.
std::string recurring_place(const Stack& frames);

// The part of the compiler that the samples of a hang are in: the same whenever they were taken.
std::string runaway_place(const std::vector<Stack>& samples);

}  // namespace clstress
