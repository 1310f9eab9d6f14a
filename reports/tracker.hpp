// Where a finding should probably be filed.
#pragma once

#include <string_view>
#include <vector>

#include "core/finding.hpp"

namespace clstress {

struct Tracker {
  std::string_view project;
  std::string_view url;
};

// The target's own tracker, if it is known; then that of a project which it builds on, if the
// failure lies in that project's code.
std::vector<Tracker> likely_trackers(const Finding& finding);

}  // namespace clstress
