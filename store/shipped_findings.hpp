// The findings of reports/found, which are built into the program.
#pragma once

#include <vector>

#include "core/finding.hpp"

namespace clstress {

// Each has its folder's name in `known_as`.
const std::vector<Finding>& shipped_findings();

}  // namespace clstress
