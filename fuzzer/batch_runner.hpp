// Runs a batch. When it fails, finds the cases that are to blame and runs the rest without them.
#pragma once

#include "fuzzer/feedback.hpp"

namespace clstress {

class BatchRunner {
 public:
  BatchRunner(ShardState& state, SuspectQueue& suspects, BatchExecutor& executor,
              Feedback& feedback, Random& random)
      : state_(state),
        suspects_(suspects),
        executor_(executor),
        feedback_(feedback),
        random_(random) {}

  // Returns how many of its valid cases failed.
  std::size_t run(Batch batch);
  // What the runs that reached their time limit have cost.
  double timed_out_seconds() const { return timed_out_seconds_; }

 private:
  std::size_t run_in_halves(Batch batch);
  std::size_t isolate(Batch batch, const Trial& failed);

  ShardState& state_;
  SuspectQueue& suspects_;
  BatchExecutor& executor_;
  Feedback& feedback_;
  Random& random_;
  double timed_out_seconds_ = 0;
};

}  // namespace clstress
