// One engine's search: generated programs, and the seeds and mutants that libFuzzer drives.
#pragma once

#include "fuzzer/batch_builder.hpp"
#include "fuzzer/batch_runner.hpp"
#include "fuzzer/generated_programs.hpp"
#include "fuzzer/stacking.hpp"
#include "triage/time_budget.hpp"

namespace clstress {

class Fuzzer {
 public:
  // `seeds` are this engine's part of the target's.
  Fuzzer(ShardState& state, TimeBudget& budget, SuspectQueue& suspects,
         const std::vector<Mutator>& mutators, std::span<const ParsedCase> seeds,
         const FuzzSettings& settings, const Conditions& conditions, std::uint64_t random_seed);

  // Runs one generated program if those are behind their share of the time, and says so.
  bool run_generated_if_due();

  // As in FuzzTarget. A batch has at most `quota` cases; there is none when no case can be made.
  std::optional<std::string> mutate(std::string_view input, std::string_view other,
                                    std::uint64_t quota);
  std::vector<Feature> test_one_input(std::string_view input);
  std::vector<std::string> inputs_to_import();

 private:
  void adopt_entries(bool are_own);
  std::vector<std::size_t> parents_in(std::string_view input) const;
  std::vector<Candidate> next_batch(const ChosenParents& chosen, std::uint64_t quota);
  Candidate candidate_for(TestCase test);
  std::size_t run_comparable(std::vector<Candidate>& batch);

  ShardState& state_;
  TimeBudget& budget_;
  const FuzzSettings& settings_;
  Random random_;
  Schedule schedule_;
  Stacking stacking_;
  BatchExecutor executor_;
  Feedback feedback_;
  BatchBuilder builder_;
  BatchRunner runner_;
  GeneratedPrograms generated_;

  // The batch that was last made, so that its cases need not be parsed again when they come back.
  std::vector<Candidate> last_batch_;
  std::optional<unsigned> last_depth_;  // None for seeds.
  double last_mutating_seconds_ = 0;

  std::size_t entries_adopted_ = 0;
  std::vector<std::string> unimported_;  // The ids of other shards' entries, oldest first.
  Periodic importing_{1, 0.01};
  Periodic reading_sites_{1, 0.01};
  bool compares_mutants_;
  double comparing_seconds_ = 0;
};

}  // namespace clstress
