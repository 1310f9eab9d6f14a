// Checks a launch against the device's stated limits. A failure beyond them is not a driver bug.
#pragma once

#include <optional>
#include <string>

#include "watchdog/worker/session.hpp"

namespace clstress::worker {

// Why the launch must not be tried. Call it before any argument is set.
std::optional<std::string> reason_not_to_launch(const Session& session, cl_kernel kernel,
                                                const LaunchPlan& plan);

}  // namespace clstress::worker
