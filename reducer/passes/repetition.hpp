// A compile that never ends is most often exponential in something that the kernel repeats. Losing
// one repeat only halves the time, which a short limit cannot see; changing them all, it can.
#pragma once

#include <cstddef>
#include <vector>

#include "reducer/passes/pass.hpp"

namespace clstress::passes {

constexpr std::size_t least_repeats = 6;

// Those that make the same change to code of the same shape, if there are least_repeats of them,
// become one.
Opportunities with_repeats_united(const Subject& subject, Opportunities all);
// The group that covers the most text; empty when there is none.
Opportunities most_repeated(const Subject& subject, const Opportunities& all);

// Whether the edit makes a family of alike functions or a huge tree of calls smaller, yet not so
// small that it is plainly gone.
bool erodes_calls(const Program& before, const Program& after);

}  // namespace clstress::passes
