// The sites of a driver that have been reached. A worker arms only those that have not.
#pragma once

#include <cstddef>
#include <span>
#include <unordered_set>

#include "core/outcome.hpp"

namespace clstress {

class Coverage {
 public:
  bool seen(Site site) const { return seen_.contains(site); }
  // True when the site is new. Sites that another engine or an earlier run reached are added too.
  bool add(Site site) { return seen_.insert(site).second; }
  std::size_t size() const { return seen_.size(); }

 private:
  std::unordered_set<Site> seen_;
};

}  // namespace clstress
