// Runs batches in a warm worker, under coverage and a short time limit.
#pragma once

#include <optional>

#include "fuzzer/batch.hpp"
#include "fuzzer/cost_model.hpp"
#include "fuzzer/settings.hpp"
#include "triage/suspect_queue.hpp"
#include "triage/worker_history.hpp"

namespace clstress {

// One run of one program.
struct Trial {
  TestCase program;  // As the driver got it: joined and guarded.
  Depth depth = Depth::binary;
  Outcome outcome;
  double seconds = 0;  // What it cost, a worker's replacement included.

  // The case of a batch that a failure points to, by the kernel launched, the line refused or
  // the function being compiled.
  std::optional<std::size_t> culprit() const;
};

class BatchExecutor {
 public:
  BatchExecutor(ShardState& state, const FuzzSettings& settings, Conditions conditions);

  Parser& parser() { return classifier_.parser(); }
  CostModel& costs() { return costs_; }
  Coverage& coverage() { return coverage_; }

  // Nothing when they cannot be joined into a valid program.
  std::optional<Trial> run(Batch batch);
  // A generated program, which is safe to launch as it is.
  Trial run_generated(const TestCase& test);
  // For the queue of suspects. The trial must be the last, and have failed.
  FailingCase failure_of(const Trial& trial, bool valid) const {
    return {trial.program, trial.outcome, trial.depth, valid, history_.prelude()};
  }

 private:
  // Returns the program's path.
  fs::path record(const Trial& trial, Batch batch);
  void classify(Trial& trial, Batch batch, double timeout);

  ShardState& state_;
  const FuzzSettings& settings_;
  Conditions conditions_;
  Coverage coverage_;
  Classifier classifier_;
  CostModel costs_;
  WorkerHistory history_;
  std::uint64_t recorded_ = 0;
};

}  // namespace clstress
