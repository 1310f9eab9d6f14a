// Runs the work-groups of a launch one after another, or a sample of them.
#pragma once

#include "reference/run.hpp"

namespace clstress::reference {

// Thrown when running all the groups would take too long. The run must then start again with
// `is_sampled` set.
struct NeedsSampling {};

void run_kernel(Run& run, std::uint32_t function);

}  // namespace clstress::reference
