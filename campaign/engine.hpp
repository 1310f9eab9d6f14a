// A process that works on one target for a campaign, in the turns that its supervisor gives it.
#pragma once

#include "campaign/plan.hpp"
#include "core/channel.hpp"

namespace clstress {

constexpr std::string_view engine_failure_prefix = "failed: ";

// Ends the process: with status 0 when the channel is closed, at the deadline or on Ctrl-C, and
// with 2, after a line on stderr that starts with engine_failure_prefix, when it cannot go on.
[[noreturn]] void run_engine(const Campaign& campaign, const Plan& plan, const EngineIndex& index,
                             Channel supervisor);

}  // namespace clstress
