// Chooses what to run for a target that a campaign or a finding stores.
#pragma once

#include <string>

#include "watchdog/targets.hpp"

namespace clstress::cli {

struct UsableTarget {
  Target target;
  // Empty, unless `target` lacks variables or a wrapper that were stored, or stands in for another
  // driver on this machine. Then it is a sentence that shows them, and the flags that name them.
  std::string held_back;
};

// The stored target itself if this user has named it, and otherwise the one that clstress lists
// here in its place. The variables and wrapper of `request` apply to either. Throws if there is
// none.
UsableTarget usable_target(const Target& stored, const TargetRequest& request);

// The flags that name the target, with its variables and wrapper.
std::string flags_naming(const Target& target);

}  // namespace clstress::cli
