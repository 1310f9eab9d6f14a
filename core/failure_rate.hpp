// How many runs it takes to tell whether a failure that comes and goes is still there.
#pragma once

#include <algorithm>
#include <cmath>

namespace clstress {

// So many that a failure seen `failed` times in `runs` stays away from all with the chance `miss`.
inline unsigned runs_to_meet(unsigned failed, unsigned runs, double miss) {
  if (failed >= runs) return 1;
  const double rate = std::max(static_cast<double>(failed), 0.5) / runs;
  return static_cast<unsigned>(std::ceil(std::log(miss) / std::log(1 - rate)));
}

}  // namespace clstress
