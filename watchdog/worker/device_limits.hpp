// Whether a launch stays within what the device states. How a driver fails past that is no finding.
#pragma once

#include <optional>
#include <string>

#include "watchdog/worker/session.hpp"

namespace clstress::worker {

// Why the launch must not be tried. Call it before any argument is set.
std::optional<std::string> obstacle_to(const Session& session, cl_kernel kernel,
                                       const LaunchPlan& plan);

}  // namespace clstress::worker
