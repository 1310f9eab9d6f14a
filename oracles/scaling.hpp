// Finds the constructs that a kernel repeats, and the edits that leave fewer copies of one.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "language/edits.hpp"

namespace clstress::oracles {

struct Series {
  std::string construct;  // In the singular: "helper in the call chain".
  unsigned size = 0;
  // The edits that keep the given number of copies, from 1 to `size`. The result may not compile.
  std::function<std::vector<Edit>(unsigned)> cut_to;
};

// Chains of helpers, runs of statements and nests of branches or loops; the likeliest to be costly
// first. They refer to `program`.
std::vector<Series> series_in(const Program& program);

}  // namespace clstress::oracles
