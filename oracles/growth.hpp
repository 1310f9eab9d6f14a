// The curve that tells a slow build from one that will never end.
#pragma once

#include <optional>

#include "core/growth.hpp"
#include "oracles/context.hpp"

namespace clstress::oracles {

// Fills in the fit and the law from the points. False when too few of them stand clear of the
// driver's fixed cost, or they do not rise.
bool fit_growth(Growth& growth);

// Builds the kernel with ever more of a construct that it repeats, for at most `seconds` each time.
// Nothing when no construct accounts for its cost. No kernel's body is run.
std::optional<Growth> measure_growth(Context& context, double seconds);

// A build of next to nothing in a warm worker, under the context's options and depth.
Outcome idle_build(Context& context);

}  // namespace clstress::oracles
