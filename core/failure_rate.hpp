// How many runs it takes to tell whether a flaky failure is still there.
#pragma once

#include <algorithm>
#include <cmath>

namespace clstress {

// The number of runs after which a failure that was seen `failed` times in `runs` is missed with a
// probability of at most `miss`.
inline unsigned runs_to_see_failure(unsigned failed, unsigned runs, double miss) {
  if (failed >= runs) return 1;
  const double rate = std::max(static_cast<double>(failed), 0.5) / runs;
  return static_cast<unsigned>(std::ceil(std::log(miss) / std::log(1 - rate)));
}

}  // namespace clstress
