// The findings that a campaign's events describe, with duplicates merged.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "store/campaign.hpp"
#include "store/events.hpp"

namespace clstress {

// The same wherever and whenever the bug is found, so that shards agree on it without
// communicating.
std::string finding_id(const std::string& target, const Signature& signature);

// Whether it is a result that only just misses the tolerance.
bool is_inaccuracy(const Finding& finding);

// Valid code first, then by kind and by how often it reproduces. Inaccuracies come after those, and
// marked findings last.
void rank(std::vector<Finding>& findings);

struct IndexedFinding {
  Finding finding;  // Without its hits and members.
  unsigned revision = 0;
  unsigned reductions = 0;
  std::set<Signature> signatures;
  std::set<std::string> builds;  // Those of its target on which its signature is known.
  std::string baseline;          // The build id that `novelty` refers to.
};

class FindingIndex {
 public:
  explicit FindingIndex(const Campaign& campaign) : campaign_(campaign) {}

  void add(Recorded record);
  void add(const Linked& link);
  void add(const std::string& target, const Marked& mark);
  void add(const Compared& comparison);

  // These stay valid until the next add().
  const std::vector<IndexedFinding>& all();
  const IndexedFinding* find(const std::string& target, const Signature& signature);
  const Marked* mark_of(const std::string& target, const Signature& signature) const;

 private:
  using Key = std::pair<std::string, Signature>;  // With a target's name.

  struct History {
    std::optional<Recorded> best;
    bool has_cases = false;
    double found_at = 0;
    std::set<Signature> signatures;
    std::set<std::string> builds;
    std::set<std::string> repros;
    Compared comparison;
  };

  bool load_cases(History& history) const;
  std::vector<std::vector<const History*>> groups();
  IndexedFinding joined(std::vector<const History*> group) const;
  void relate();

  const Campaign& campaign_;
  std::map<std::string, History> histories_;  // By id.
  std::map<Key, Marked> marks_;
  bool is_stale_ = false;
  std::vector<IndexedFinding> findings_;
  std::map<Key, std::size_t> by_signature_;
};

}  // namespace clstress
