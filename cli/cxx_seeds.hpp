// Fits the seeds in C++ for OpenCL to a target.
#pragma once

#include <string>
#include <vector>

#include "core/outcome.hpp"
#include "core/target.hpp"
#include "seeds/seeds.hpp"

namespace clstress::cli {

// They take the route `spirv` if the target refuses their source, and are removed if it refuses
// that too. Returns a message for each one removed.
std::vector<std::string> fit_cxx_seeds(std::vector<SeedFile>& files, const Target& target,
                                       const Limits& limits);

}  // namespace clstress::cli
