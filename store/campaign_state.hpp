// A campaign's state, computed from the events of all its shards and updated as they grow.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "store/finding_index.hpp"
#include "store/shard_reader.hpp"

namespace clstress {

struct TargetState {
  Began latest;                      // Of the last shard to begin on it.
  std::vector<CorpusEntry> entries;  // Only ever appended to.
  std::unordered_set<std::string> entry_ids;
  std::map<std::string, std::set<std::string>> checked;  // Files, by case id.
  std::vector<Checked> failed_files;
  std::map<std::string, Suspected> suspects;        // By case id, judged or not.
  std::map<std::string, std::string> suspected_by;  // Shards, by case id.
  std::set<std::string> judged;
  std::map<std::pair<Signature, bool>, unsigned> samples;  // Suspects, by signature and validity.
};

class CampaignState {
 public:
  explicit CampaignState(const Campaign& campaign);

  // Reads what has been written since, by every shard or by one.
  void refresh();
  void refresh(const ShardFiles& files);

  const TargetState& target(const std::string& name) { return targets_[name]; }
  FindingIndex& findings() { return findings_; }
  const std::map<std::string, ShardReader>& shards() const { return shards_; }

  // The sites that shards on this build of a target have written since the last call. Use either
  // this or summary() on one object, not both.
  std::vector<Site> read_sites(const Target& target);

  Summary summary();
  // With their hits and members, ranked.
  std::vector<Finding> ranked_findings();

 private:
  void apply(const ShardReader& shard, Event event);
  void add_to_sweep(SweepPoint point);
  std::vector<TimelinePoint> timeline(const TimelinePoint& totals) const;

  const Campaign& campaign_;
  std::map<std::string, ShardReader> shards_;  // By id.
  std::map<std::string, TargetState> targets_;
  FindingIndex findings_;
  std::map<std::string, std::vector<TimelinePoint>> points_;  // By shard.
  std::map<std::pair<std::string, std::string>, std::vector<SweepPoint>>
      sweeps_;  // By file and target.
  std::map<std::pair<std::string, std::string>, std::unordered_set<Site>>
      sites_;  // By target and build.
};

}  // namespace clstress
