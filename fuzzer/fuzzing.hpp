// One engine's search: run a batch, find out which of its cases did what, and learn from that.
#pragma once

#include <deque>

#include "fuzzer/harvest.hpp"
#include "fuzzer/probes.hpp"
#include "fuzzer/stacking.hpp"

namespace clstress {

class Fuzzing {
 public:
  explicit Fuzzing(Station& station);

  // Runs at most `quota` cases, and queues those that may be new. False when no case can be made.
  bool step(std::uint64_t quota, std::deque<Offer>& offers);

 private:
  using Batch = std::span<const Candidate>;

  void adopt_news();
  std::size_t batch_size(const CaseProfile& profile, std::uint64_t quota);
  // Each is false when it has no case to run.
  bool run_seeds(std::uint64_t quota);
  bool run_mutants(unsigned depth, std::uint64_t quota);
  bool run_probe();

  bool run(Batch batch);
  bool run_in_halves(Batch batch);
  bool hunt(Batch batch, const Trial& failed);
  void drop(Batch batch, const Trial& failed);
  void settle_batch(Batch batch, const Trial& trial);
  std::size_t find_explorer(Batch batch, std::vector<Site>& sites);

  Station& station_;
  Random random_;
  Schedule schedule_;
  Stacking stacking_;
  Trials trials_;
  Harvest harvest_;
  Nursery nursery_;
  Probes probes_;
  double failures_ = 0;  // Among the valid cases of the batch in hand.
  std::size_t entries_adopted_ = 0;
  double next_site_reading_ = 0;
  double timed_out_seconds_ = 0;
  double probing_seconds_ = 0;
  double attributing_seconds_ = 0;
};

}  // namespace clstress
