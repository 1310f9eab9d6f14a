// How a target can be given C++ for OpenCL.
#pragma once

#include <optional>

#include "core/outcome.hpp"
#include "core/target.hpp"

namespace clstress {

// `source` if the target builds a small kernel in that language, whether or not it claims to; else
// `spirv` if it builds the kernel's SPIR-V; else nothing.
std::optional<Route> route_for_cxx(const Target& target, const Limits& limits);

}  // namespace clstress
