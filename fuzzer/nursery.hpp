// Makes the next cases to run: seeds that have not been, then mutants that can be built together.
#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "fuzzer/schedule.hpp"
#include "fuzzer/station.hpp"

namespace clstress {

struct Candidate {
  ParsedCase parsed_case;
  std::optional<std::size_t> parent;  // In the schedule; none for a seed.
  double breeding_seconds = 0;

  // Empty for a case that must be built alone.
  std::string key() const;
};

class Nursery {
 public:
  Nursery(Station& station, Schedule& schedule, Parser& parser, Random& random);

  // Seeds and mutants take turns, so that a short campaign on a slow driver mutates too.
  bool is_seeds_turn();
  // Each gives up to `size` cases with one key; none when there are no more.
  std::vector<Candidate> next_seeds(std::size_t size);
  std::vector<Candidate> next_mutants(std::size_t size, unsigned depth);

 private:
  std::optional<Candidate> next_leader(std::span<const Mutator> mutators, unsigned depth);
  std::optional<Candidate> bred(std::size_t parent, std::span<const Mutator> mutators,
                                unsigned depth);
  bool is_crowded_by(std::span<const Candidate> batch, std::size_t parent) const;
  void hold(Candidate candidate);
  bool change_options(std::vector<Candidate>& batch, std::span<const Mutator> setters);
  std::optional<ParsedCase> parsed_case_of(std::size_t parent);
  bool is_first_sight(const std::string& id);

  Station& station_;
  Schedule& schedule_;
  Parser& parser_;
  Random& random_;
  std::deque<Candidate> seeds_;
  std::deque<Candidate> held_;  // Mutants whose options came out unlike those of their batch.
  std::unordered_map<std::size_t, ParsedCase> parsed_;
  std::vector<std::uint64_t> seen_;  // The ids of recent cases, as a table that forgets.
  bool is_seeds_turn_ = false;
};

}  // namespace clstress
