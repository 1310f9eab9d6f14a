// One engine's search: run a batch, find out which of its cases did what, and learn from that.
#pragma once

#include <deque>

#include "fuzzer/novelty.hpp"
#include "fuzzer/trials.hpp"
#include "triage/oracles/probes.hpp"

namespace clstress {

class Fuzzing {
 public:
  explicit Fuzzing(Station& station);

  // Runs at most `quota` cases, and queues those that may be new. False when no case can be made.
  bool step(std::uint64_t quota, std::deque<Offer>& offers);

 private:
  using Batch = std::span<const Candidate>;

  void adopt_news();
  bool run_probe();
  bool run(Batch batch);
  bool run_in_halves(Batch batch);
  bool hunt(Batch batch, const Trial& failed);
  void drop(Batch batch, const Trial& failed);
  void settle_batch(Batch batch, const Trial& trial);
  std::size_t find_explorer(Batch batch, std::vector<Site>& sites);
  void settle(const Candidate& candidate, const Trial& trial, double share,
              std::span<const Site> sites);
  void offer(const Candidate& candidate, const Trial& trial, double worth,
             std::span<const Site> sites, bool alone);
  bool report_failure(const Trial& trial, bool valid);

  Station& station_;
  Random random_;
  Schedule schedule_;
  Trials trials_;
  Nursery nursery_;
  Probes probes_;
  std::deque<Offer> offers_;
  std::size_t entries_adopted_ = 0;
  double next_site_reading_ = 0;
  double timed_out_seconds_ = 0;
  double probing_seconds_ = 0;
  double attributing_seconds_ = 0;
};

}  // namespace clstress
