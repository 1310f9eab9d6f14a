// Keeps apart the targets that have one name in two campaigns but are different compilers, such as
// `pocl` on a machine with PoCL 3.1 and on one with 7.1. They become pocl-3.1 and pocl-7.1.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "store/campaign.hpp"

namespace clstress {

// Made before anything is copied.
class MergedNames {
 public:
  MergedNames(const Campaign& into, const Campaign& from);

  // The settings of either campaign, with its targets renamed.
  CampaignSettings settings_of(const Campaign& campaign) const;
  // Once all the shards are in `into`.
  void rename_shards(const Campaign& into) const;

 private:
  std::map<std::string, Target> by_shard_;  // With its name in the merged campaign.
};

}  // namespace clstress
