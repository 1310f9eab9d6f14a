// The constructs that a kernel has many of, and the same kernel with fewer.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "language/edits.hpp"

namespace clstress::oracles {

struct Series {
  std::string construct;  // One of it: "helper in the call chain".
  unsigned size = 0;
  // The edits that keep so many, from 1 to `size`. The result may not compile.
  std::function<std::vector<Edit>(unsigned)> cut_to;
};

// Chains of helpers, runs of statements and nests of branches or loops; the likeliest to be costly
// first. They refer to `program`.
std::vector<Series> series_in(const Program& program);

}  // namespace clstress::oracles
