// Makes the next batch: of seeds that have not run yet, or of mutants.
#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "fuzzer/batch.hpp"
#include "fuzzer/schedule.hpp"
#include "language/parser.hpp"
#include "store/shard_state.hpp"

namespace clstress {

// The corpus entries in the inputs that libFuzzer has chosen, by their index in the schedule.
struct ChosenParents {
  std::vector<std::size_t> input;
  std::vector<std::size_t> other;  // In a cross-over.
};

class BatchBuilder {
 public:
  BatchBuilder(ShardState& state, std::span<const ParsedCase> seeds, Schedule& schedule,
               Parser& parser, Random& random, double deadline);

  // Seeds and mutants take turns, so that a short campaign on a slow driver mutates too.
  bool is_seeds_turn();
  // Each gives up to `size` cases with one key; none when there are no more.
  std::vector<Candidate> next_seeds(std::size_t size);
  // The chosen parents come first, and others from the corpus fill up the batch. In a cross-over,
  // the cases of the other input also give code to the crossover mutators.
  std::vector<Candidate> next_mutants(const ChosenParents& chosen, std::size_t size,
                                      unsigned depth);

 private:
  std::optional<Candidate> mutant_of(std::size_t parent, const ChosenParents& chosen,
                                     std::span<const Mutator> mutators, unsigned depth);
  bool change_options(std::vector<Candidate>& batch, std::span<const Mutator> setters);
  std::optional<ParsedCase> parsed_case_of(std::size_t parent);
  // Remembers the id, and says whether it was new.
  bool mark_seen(const std::string& id);

  ShardState& state_;
  Schedule& schedule_;
  Parser& parser_;
  Random& random_;
  double deadline_;
  std::deque<Candidate> seeds_;
  std::unordered_map<std::size_t, ParsedCase> parsed_;
  std::vector<std::uint64_t> seen_;  // The ids of recent cases, as a direct-mapped cache.
  bool is_seeds_turn_ = false;
};

}  // namespace clstress
