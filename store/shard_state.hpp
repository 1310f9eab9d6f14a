// The campaign as one process sees it: the shard that it writes, and what all the shards say about
// its target.
#pragma once

#include <functional>
#include <string>

#include "core/periodic.hpp"
#include "store/campaign_state.hpp"
#include "store/shard.hpp"

namespace clstress {

class ShardState {
 public:
  ShardState(const Campaign& campaign, const Target& target, Depth depth);

  const Campaign& campaign() const { return campaign_; }
  const Target& target() const { return target_; }
  Shard& shard() { return shard_; }
  Tally& tally() { return shard_.status.tally; }
  const std::map<std::string, ShardReader>& all_shards() const { return stored_.shards(); }
  const TargetState& stored() { return stored_.target(target_.name); }
  // Those that the target's shards have written since the last call.
  std::vector<Site> read_sites() { return stored_.read_sites(target_); }

  // The target's findings. These pointers stay valid until the next write or refresh.
  std::vector<const IndexedFinding*> findings();
  std::vector<const IndexedFinding*> pending_samples();
  // The earliest.
  const IndexedFinding* finding_with(const Signature& signature);
  FindingIndex& index() { return stored_.findings(); }

  // What these write can be read back at once.
  void append(const Event& event, Durability durability = Durability::power_cut);
  // Writes the next revision of its record.
  void record(IndexedFinding& indexed);

  // Saves this shard's status and reads the other shards.
  void refresh();
  void refresh_if_due();

  // Says what this process is about to do, such as "reducing 3f2a9c01de", for the live display.
  void announce(const std::string& activity) const { on_activity(activity); }
  std::function<void(const std::string&)> on_activity = [](const std::string& /*activity*/) {};

  // Rendezvous hashing gives each key to one live shard of the target, with no lock or message.
  bool owns(const std::string& key) const;

 private:
  std::vector<const IndexedFinding*> of_own_target(const std::vector<IndexedFinding>& all) const;

  const Campaign& campaign_;
  const Target& target_;
  Shard shard_;
  CampaignState stored_;
  Periodic refreshing_{0.5, 0.005, 60};
};

}  // namespace clstress
