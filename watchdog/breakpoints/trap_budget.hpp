// Limits the wall time that coverage may cost, so that a job ends near its timeout and a campaign
// makes progress even where each trap is slow, as on a loaded machine.
#pragma once

#include <algorithm>

namespace clstress {

// Traps may take half of a job's timeout. Over many jobs they may take as long as everything else
// does, plus a reserve for the first jobs, which reach most of the sites.
class TrapBudget {
 public:
  // False when the job must run without breakpoints.
  bool begin_job(double timeout, double now) {
    const double untrapped = job_start_ < 0 ? 0 : now - job_start_ - spent_;
    debt_ = std::max(0.0, debt_ + spent_ - untrapped);
    const double credit = std::max(least_reserve_seconds, timeout / 2) - debt_;
    allowed_ = std::min(credit, timeout / 2);
    job_start_ = now;
    spent_ = 0;
    return credit >= least_credit_seconds;
  }

  // False once the current job has used up its share.
  bool spend(double seconds) {
    spent_ += seconds;
    return spent_ <= allowed_;
  }

 private:
  static constexpr double least_reserve_seconds = 20;
  // Putting all breakpoints back takes tenths of a second, which must be worth it.
  static constexpr double least_credit_seconds = 3;

  double debt_ = 0;  // Time in traps that other work has not yet matched.
  double job_start_ = -1;
  double allowed_ = 0;
  double spent_ = 0;
};

}  // namespace clstress
