// Divides the records and marks of one target into causes.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "signatures/same_cause.hpp"

namespace clstress {

struct ClusterItem {
  Evidence evidence;
  // Items that share one of these are one cause, whatever else is known: the ids of a record and
  // of its reproducers, or of the finding that a mark names.
  std::set<std::string> identities;
  // It stands for the earliest item with its signature, as a mark that says no more than that does.
  bool joins_first = false;
};

// By the indices of two items, the smaller first.
using Cures = std::map<std::pair<std::size_t, std::size_t>, Cure>;

struct Clusters {
  std::vector<std::vector<std::size_t>> members;  // Indices, ascending.
  // The pairs for which trying a workaround could change the answer.
  std::vector<std::pair<std::size_t, std::size_t>> undecided;
};

// Pairs are joined from the surest down, and earlier items first. Two clusters are never joined if
// a member of one is known to differ from a member of the other.
Clusters cluster(std::span<const ClusterItem> items, const Cures& cures);

}  // namespace clstress
