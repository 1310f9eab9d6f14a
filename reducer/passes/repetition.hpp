// A compile that hangs is usually exponential in some code that the kernel repeats. Removing one
// copy only halves the time, which a short time limit cannot detect. So the copies are edited
// together, which either keeps the hang or clearly ends it.
#pragma once

#include <cstddef>
#include <vector>

#include "reducer/passes/pass.hpp"

namespace clstress::passes {

constexpr std::size_t least_repeats = 6;

// Merges the opportunities that make the same change to code of the same shape, if there are at
// least least_repeats of them.
Opportunities with_repeats_merged(const PassInput& input, Opportunities all);
// The group of such opportunities that covers the most text; empty when there is none.
Opportunities most_repeated(const PassInput& input, const Opportunities& all);

// Whether the edit shrinks a set of similar functions or a huge call tree, but leaves enough of it
// that the build would still time out under the short limit.
bool only_trims_calls(const Program& before, const Program& after);

}  // namespace clstress::passes
