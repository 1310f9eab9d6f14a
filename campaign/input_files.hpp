// Runs an engine's share of the files given to triage.
#pragma once

#include <cstddef>

#include "campaign/plan.hpp"
#include "triage/worker_history.hpp"

namespace clstress {

// For a case that will be stored away from the files that it includes.
TestCase with_own_folder(TestCase test, const fs::path& file);

// How many runs of the plan's files, one on each target, the campaign has no result for.
std::size_t count_unchecked(const Plan& plan, CampaignState& stored);

class InputFiles {
 public:
  InputFiles(ShardState& state, SuspectQueue& suspects, const Plan& plan, const EngineIndex& index);

  // False when none is left.
  bool run_next();

 private:
  void run(const fs::path& file);

  ShardState& state_;
  SuspectQueue& suspects_;
  const Plan& plan_;
  Classifier classifier_;
  std::size_t next_;
  std::size_t stride_;
  WorkerHistory history_;
};

}  // namespace clstress
