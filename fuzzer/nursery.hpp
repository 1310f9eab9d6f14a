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
  Specimen specimen;
  std::optional<std::size_t> parent;  // In the schedule; none for a seed.
  unsigned depth = 0;                 // Of the stack asked for; 0 for a seed or a mistake.
  double breeding_seconds = 0;

  // Empty for a case that must be built alone.
  std::string key() const;
};

class Nursery {
 public:
  Nursery(Station& station, Schedule& schedule, Parser& parser, Random& random);

  // Up to `size` cases with one key; none when no new case can be made.
  std::vector<Candidate> next_batch(std::size_t size);

 private:
  std::vector<Candidate> next_seeds(std::size_t size);
  std::optional<Candidate> next_leader();
  std::optional<Candidate> bred(std::size_t parent, const Specimen& from, bool may_be_invalid);
  std::optional<Specimen> specimen_of(std::size_t parent);
  bool is_first_sight(const std::string& id);

  Station& station_;
  Schedule& schedule_;
  Parser& parser_;
  Random& random_;
  std::deque<Candidate> seeds_;
  std::deque<Candidate> held_;  // Mutants that did not fit the batch they were bred for.
  std::unordered_map<std::size_t, Specimen> parsed_;
  std::vector<std::uint64_t> seen_;  // The ids of recent cases, as a table that forgets.
  bool is_seeds_turn_ = false;
};

}  // namespace clstress
