// Runs a task at intervals, which grow so that it takes at most a given share of the time.
#pragma once

#include <algorithm>
#include <functional>

#include "core/clock.hpp"

namespace clstress {

class Periodic {
 public:
  Periodic(double interval, double share_of_time, double longest_interval = never)
      : least_(interval), most_(longest_interval), share_(share_of_time) {}

  void run_if_due(const std::function<void()>& work) {
    if (steady_now() >= due_) run(work);
  }

  void run(const std::function<void()>& work) {
    const double start = read_clock(CLOCK_THREAD_CPUTIME_ID);
    work();
    const double cost = read_clock(CLOCK_THREAD_CPUTIME_ID) - start;
    due_ = steady_now() + std::clamp(cost / share_, least_, most_);
  }

 private:
  double least_;
  double most_;
  double share_;
  double due_ = 0;
};

}  // namespace clstress
