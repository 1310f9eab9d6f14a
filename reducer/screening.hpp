// Tests many candidates in one build. Most candidates of a small case lose the failure, and most of
// a small build's cost is fixed. This only rules candidates out: the others get a test of their
// own.
#pragma once

#include <span>
#include <vector>

#include "reducer/reducer.hpp"

namespace clstress::reduction {

constexpr std::size_t most_screened = 12;

// Whether the case is small, and its failure is one that names the kernel that has it.
bool can_screen(Reducer& reducer);
// Whether it is one kernel, with the options and sizes of the current case.
bool can_join(const Reducer& reducer, const ParsedCase& edited);

// For each, whether it may still fail. A crash leaves the later candidates untested, and the result
// ends before them.
std::vector<bool> screen(Reducer& reducer, std::span<const Candidate> candidates);

}  // namespace clstress::reduction
