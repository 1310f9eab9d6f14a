// A sweep as part of a campaign: its points and its confirmed findings go into a shard.
#pragma once

#include "campaign/plan.hpp"
#include "store/campaign.hpp"
#include "stress/sweep.hpp"

namespace clstress {

// Sweeps the plan's one file on one of its targets, until it is done or the plan's time is up.
void sweep_into(const Campaign& campaign, const Plan& plan, std::size_t target,
                const SweepSettings& settings, const std::function<void(const SweepPoint&)>& show);

}  // namespace clstress
