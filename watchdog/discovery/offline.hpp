// Offline compilers as targets.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "watchdog/targets.hpp"

namespace clstress {

// Targets for the known compilers on PATH, without their dialect and build id. When `wanted` names
// one, the others may be left out.
std::vector<Target> offline_targets(const TargetRequest& request, std::string_view wanted = "");

// The target for one --command, likewise.
Target command_target(const std::string& command, const TargetRequest& request);

// Adds the dialect and build id, which takes a few runs of the compiler. Throws when it is gone.
Target described_compiler(Target target);

}  // namespace clstress
