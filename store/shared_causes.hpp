// Connects the findings of different targets.
#pragma once

#include <vector>

#include "store/finding_index.hpp"

namespace clstress {

// Sets each finding's `related`, and its `cause`, which is the same for one bug in shared code.
void connect_targets(std::vector<IndexedFinding>& findings);

}  // namespace clstress
