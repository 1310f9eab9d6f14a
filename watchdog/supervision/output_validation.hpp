// Has spirv-val check the module that an offline compiler wrote.
#pragma once

#include <filesystem>

#include "core/outcome.hpp"
#include "core/target.hpp"

namespace clstress {

// If the file after the command's -o is SPIR-V that is not valid, the successful `outcome` becomes
// an internal error. `folder` is the one in which the compiler ran.
void validate_output(const Target& compiler, const std::filesystem::path& folder,
                     const Limits& limits, Outcome& outcome);

}  // namespace clstress
