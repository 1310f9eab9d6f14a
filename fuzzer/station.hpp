// One engine's place in the campaign: its shard, and what it knows of the others.
#pragma once

#include <map>
#include <string>

#include "core/periodic.hpp"
#include "fuzzer/plan.hpp"
#include "store/campaign_state.hpp"
#include "store/shard.hpp"
#include "triage/confirm.hpp"

namespace clstress {

// Which of a command's engines this is.
struct Seat {
  std::size_t target = 0;  // In the plan.
  std::size_t index = 0;   // Among the engines of that target.
  std::size_t count = 1;
};

class Station {
 public:
  Station(const Campaign& campaign, const Plan& plan, const Seat& seat);

  const Campaign& campaign;
  const Plan& plan;
  const Seat seat;
  const PlannedTarget& planned;
  const Target& target;
  Shard shard;
  CampaignState ledger;
  // Of the suspects that this engine saw, by case id.
  std::map<std::string, ObservedFailure> sightings;

  const TargetState& state() { return ledger.target(target.name); }
  Tally& tally() { return shard.status.tally; }
  Conditions conditions(Depth depth) const;

  // The ledger shows these at once.
  void append(const Event& event, Durability durability = Durability::power_cut);
  void record(const Finding& finding, unsigned revision);

  // Reads the other shards and saves the status, if it is time to.
  void keep_up(bool now = false);

  // Puts a failing case on disk for confirmation, unless its signature has samples enough.
  void suspect(const TestCase& test, const Outcome& outcome, Depth depth, bool valid,
               std::vector<TestCase> prelude = {});
  // Whether the campaign has a finding or a mark with this signature.
  bool knows(const Signature& signature);
  // Each piece of work belongs to one live shard of the target, which every shard can name.
  bool owns(const std::string& key) const;

 private:
  bool wants_sample(const Signature& signature, bool valid);

  Periodic refreshing_{0.5, 0.005, 60};
};

// Adds the time from its making to its end to an activity of the tally.
class Spending {
 public:
  Spending(Station& station, const std::string& activity)
      : total_(station.tally().time[activity]) {}
  Spending(const Spending&) = delete;
  Spending& operator=(const Spending&) = delete;
  ~Spending() { total_ += watch_.seconds(); }

 private:
  double& total_;
  Stopwatch watch_;
};

}  // namespace clstress
