// Checks that a target, and this machine, are fit for a campaign.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/outcome.hpp"
#include "core/target.hpp"
#include "watchdog/targets.hpp"

namespace clstress {

struct HealthCheck {
  std::string target;  // "machine" for what concerns no one target.
  std::string check;
  bool ok = false;
  std::string detail;  // When not ok: the cause and the remedy.
};

// Builds known-good kernels, and runs them when `depth` is launch. A healthy target costs one
// build. The list ends at the first check that fails. With `must_execute`, so does a launch that
// succeeds without running the kernel; such a device's compiler can still be fuzzed.
std::vector<HealthCheck> check_target(const Target& target, Depth depth, const Limits& limits,
                                      bool must_execute = false);

struct DriverSurvey {
  std::vector<HealthCheck> checks;
  std::vector<Target> targets;
};

// The targets that a request selects, or every one when it names none. A driver that gives no
// device is a check, not an Error.
DriverSurvey survey_drivers(const TargetRequest& request);

HealthCheck check_ptrace();
// Of the folder, or of the nearest one above it that exists.
HealthCheck check_disk(const std::filesystem::path& folder, std::uint64_t least_bytes = 256 << 20);

}  // namespace clstress
