// The sites of a driver that have been reached. A worker gets breakpoints only on the others.
//
// A Watchdog reads it when a job starts and adds to it when the job ends. Its owner may change it
// between jobs, and a running worker's breakpoints are updated to match.
#pragma once

#include <cstddef>
#include <span>

#include "watchdog/site_set.hpp"

namespace clstress {

class Coverage {
 public:
  bool seen(Site site) const { return seen_.contains(site); }
  // True when the site is new. Sites that another engine or an earlier run reached are added too.
  bool add(Site site) { return seen_.insert(site); }
  // The next job to reach one of these reports it again.
  void forget(std::span<const Site> sites) {
    for (const Site site : sites) seen_.erase(site);
  }
  std::size_t size() const { return seen_.size(); }
  const SiteSet& sites() const { return seen_; }

 private:
  SiteSet seen_;
};

}  // namespace clstress
