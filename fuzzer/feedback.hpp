// Learns from a case that has run: counts it, queues it if it failed, stores it in the corpus if it
// reached something new, and credits its parent and mutators.
#pragma once

#include <unordered_set>

#include "fuzzer/executor.hpp"
#include "fuzzer/harness.hpp"
#include "fuzzer/schedule.hpp"

namespace clstress {

class Feedback {
 public:
  Feedback(ShardState& state, SuspectQueue& suspects, Schedule& schedule, BatchExecutor& executor)
      : state_(state), suspects_(suspects), schedule_(schedule), executor_(executor) {}

  // `share` is the case's part of the trial's cost, and `sites` its part of what was reached.
  void add(const Candidate& candidate, const Trial& trial, double share,
           std::span<const Site> sites);
  // For a batch that hit a known bug, and is not bisected.
  void add_dropped(Batch batch, const Trial& failed);
  void add_entry(const CorpusEntry& entry);

  // Those of the parents that have joined the corpus since the last call.
  std::vector<Feature> take_features() { return std::exchange(features_, {}); }

 private:
  void keep_if_new(const Candidate& candidate, const Trial& trial, double worth,
                   std::span<const Site> sites, bool alone);

  ShardState& state_;
  SuspectQueue& suspects_;
  Schedule& schedule_;
  BatchExecutor& executor_;
  std::unordered_set<Feature> diagnostics_;
  std::vector<Feature> features_;
};

}  // namespace clstress
