// Measures how build time grows with the size of a kernel, and fits a curve to it.
#pragma once

#include <optional>

#include "core/growth.hpp"
#include "oracles/context.hpp"

namespace clstress::oracles {

// Fills in the fit and the law from the points. False when too few of them are clearly above the
// driver's fixed cost, or they do not rise.
bool fit_growth(Growth& growth);

// Builds the kernel with increasing numbers of a construct that it repeats, for at most `seconds`
// each time. Nothing when no construct accounts for its cost. No kernel's body is run.
std::optional<Growth> measure_growth(Context& context, double seconds);

// Builds a trivial kernel in a warm worker, under the context's options and depth.
Outcome idle_build(Context& context);

}  // namespace clstress::oracles
