// Records how an engine spends its time, and says whether triage is within its share.
#pragma once

#include <map>
#include <string>

#include "core/clock.hpp"
#include "core/tuning.hpp"

namespace clstress {

// When a command began and when it must end, by steady_now().
struct TimeSpan {
  double started = steady_now();
  double deadline = never;

  bool is_ending() const {
    return deadline - steady_now() < tuning.final_share * (deadline - started);
  }
};

// Adds its lifetime to a total.
class Timer {
 public:
  explicit Timer(double& total) : total_(total) {}
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer() { total_ += watch_.seconds(); }

 private:
  double& total_;
  Stopwatch watch_;
};

class TimeBudget {
 public:
  // Which kinds of triage are within their shares.
  struct Allowance {
    bool ordinary = false;
    bool wrong_results = false;
    bool repeats = false;
    bool hangs = false;
    bool is_idle = false;
  };

  // `seconds` is Tally::time.
  TimeBudget(const TimeSpan& span, std::map<std::string, double>& seconds)
      : span_(span), seconds_(seconds) {}

  double& seconds(const std::string& activity) { return seconds_[activity]; }
  double search_seconds() { return seconds("building") + seconds("mutating"); }
  // The part of triage that went to failures which a known bug probably explains.
  double& repeat_seconds() { return repeat_seconds_; }

  // An idle engine has no new case to run, so the shares do not apply.
  Allowance allowance(bool is_idle, double timeout) {
    const double search = search_seconds();
    const double triage = seconds("confirming") + seconds("reducing") + seconds("explaining");
    const bool is_free = is_idle || span_.is_ending();
    const auto allows = [&](double ratio, double head_start) {
      return is_free || triage <= ratio * search + head_start;
    };
    const bool has_hang_share =
        seconds("hangs") + timeout / 2 <= tuning.hang_ratio * (search + triage);
    return {.ordinary = allows(tuning.triage_ratio, tuning.triage_head_start),
            .wrong_results = allows(tuning.wrong_result_ratio, 3 * tuning.triage_head_start),
            .repeats = is_idle || (!is_free && repeat_seconds_ < tuning.repeat_ratio * search),
            .hangs = steady_now() + timeout < span_.deadline && (is_free || has_hang_share),
            .is_idle = is_idle};
  }

 private:
  TimeSpan span_;
  std::map<std::string, double>& seconds_;
  double repeat_seconds_ = 0;
};

}  // namespace clstress
