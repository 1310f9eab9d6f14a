// The parts of a campaign's folder that are for people: findings/ and report.html. Anyone may
// write them again from the shards.
#pragma once

#include <map>
#include <string>

#include "core/summary.hpp"
#include "store/campaign.hpp"

namespace clstress {

class LiveReports {
 public:
  explicit LiveReports(const Campaign& campaign) : campaign_(campaign) {}

  // Those of the findings that have changed in more than their hits; says whether any had.
  bool update_folders(const Summary& summary);
  void update_all(const Summary& summary);

 private:
  const Campaign& campaign_;
  std::map<std::string, std::string> written_;  // What each finding's folder was made from.
};

}  // namespace clstress
