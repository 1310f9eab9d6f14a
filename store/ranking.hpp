// The order in which findings are shown.
#pragma once

#include <vector>

#include "core/finding.hpp"

namespace clstress {

// Whether it is a result that only just misses the tolerance.
bool is_inaccuracy(const Finding& finding);

// Valid code first, then by kind and by how often it reproduces. Inaccuracies come after those, and
// marked findings last.
void rank(std::vector<Finding>& findings);

}  // namespace clstress
