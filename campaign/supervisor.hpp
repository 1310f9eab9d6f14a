// Runs a plan on a campaign: directs the engines, and keeps the reports current.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "campaign/plan.hpp"
#include "core/summary.hpp"
#include "store/campaign.hpp"

namespace clstress {

class ProgressListener {
 public:
  virtual ~ProgressListener() = default;

  // First with the campaign as it was, then about twice a second; its findings' folders are
  // written. `activities` says what each running target is doing, by its name.
  virtual void show(const Summary& summary,
                    const std::map<std::string, std::string>& activities) = 0;
  virtual void tell(const std::string& line) = 0;
};

struct CampaignResult {
  Summary summary;
  // Set when the command ran nothing, or not all its files, so "no findings" would be misleading.
  std::string shortfall;
};

// Returns at the deadline, on Ctrl-C, or when nothing is left to do. Throws when every engine has
// failed or the folder cannot be written; what was found until then is safe.
CampaignResult run_campaign(const Campaign& campaign, Plan plan, ProgressListener& listener);

}  // namespace clstress
