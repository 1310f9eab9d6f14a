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

// Builds a one-line kernel, and runs it when `depth` is launch. The list ends at the first failed
// check. With `must_execute`, a launch that succeeds without running the kernel fails too; the
// compiler of such a device can still be fuzzed.
std::vector<HealthCheck> check_target(const Target& target, Depth depth, const Limits& limits,
                                      bool must_execute = false);

struct DriverSurvey {
  std::vector<HealthCheck> checks;
  std::vector<Target> targets;
};

// The targets that a request selects, or all of them when it names none. A driver with no device
// gives a check, not an Error.
DriverSurvey survey_drivers(const TargetRequest& request);

HealthCheck check_ptrace();
HealthCheck check_temporary_folder();
// Checks the folder, or its nearest existing parent.
HealthCheck check_disk(const std::filesystem::path& folder, std::uint64_t least_bytes = 256 << 20);

}  // namespace clstress
