// Checks that a target, and this machine, are fit for a campaign.
#pragma once

#include <string>
#include <vector>

#include "core/outcome.hpp"
#include "core/target.hpp"

namespace clstress {

struct HealthCheck {
  std::string target;  // "machine" for what concerns no one target.
  std::string check;
  bool ok = false;
  std::string detail;  // When not ok: the cause and the remedy.
};

// Builds known-good kernels, and runs them when `depth` is launch.
std::vector<HealthCheck> check_target(const Target& target, Depth depth, const Limits& limits);

}  // namespace clstress
