// What becomes of a case once the driver has answered: it is counted, saved if it failed, offered
// for the corpus if it reached something, and credited to its parent and mutators.
#pragma once

#include <deque>

#include "fuzzer/novelty.hpp"
#include "fuzzer/trials.hpp"

namespace clstress {

class Harvest {
 public:
  Harvest(Station& station, Schedule& schedule, Trials& trials)
      : station_(station), schedule_(schedule), trials_(trials) {}

  // `share` is the case's part of the trial's cost, and `sites` its part of what was reached.
  void settle(const Candidate& candidate, const Trial& trial, double share,
              std::span<const Site> sites);
  // Whether it is a failure that the campaign had already.
  bool report_failure(const Trial& trial, bool valid);

  std::deque<Offer> offers;

 private:
  void offer(const Candidate& candidate, const Trial& trial, double worth,
             std::span<const Site> sites, bool alone);

  Station& station_;
  Schedule& schedule_;
  Trials& trials_;
};

}  // namespace clstress
