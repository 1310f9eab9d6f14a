// Measures the failure rate of one point of a sweep, and lets a GPU recover from each failure.
#pragma once

#include "stress/sweep.hpp"

namespace clstress {

class Gauge {
 public:
  Gauge(Classifier& classifier, const Conditions& conditions, const SweepListener& listener,
        unsigned most_resets);

  // Stops after `enough` failures, or after one that would only be the same again.
  PointResult measure(SweepAxis axis, const Setting& setting, unsigned runs, unsigned enough);
  // Whether the device has been reset as often as is allowed.
  bool is_spent() const { return resets_ >= most_resets_; }

 private:
  std::string past_the_cap(const TestCase& test);
  void await_recovery();

  Classifier& classifier_;
  const Conditions& conditions_;
  const SweepListener& listener_;
  unsigned most_resets_;
  unsigned resets_ = 0;
  double began_ = unix_now();
};

}  // namespace clstress
