// Measures the failure rate of one point of a sweep, and lets a GPU recover from each failure.
#pragma once

#include "stress/sweep.hpp"

namespace clstress {

class PointRunner {
 public:
  PointRunner(Classifier& classifier, const Conditions& conditions, const SweepListener& listener,
              unsigned most_resets);

  // Stops after `enough` failures, or after a hang or a fault of the kernel, which would only
  // recur.
  PointResult measure(SweepAxis axis, const AxisPoint& setting, unsigned runs, unsigned enough);
  // Whether the device has been reset as often as is allowed.
  bool is_out_of_resets() const { return resets_ >= most_resets_; }

 private:
  std::string memory_obstacle(const TestCase& test);
  void await_recovery();

  Classifier& classifier_;
  const Conditions& conditions_;
  const SweepListener& listener_;
  unsigned most_resets_;
  unsigned resets_ = 0;
  double began_ = unix_now();
};

}  // namespace clstress
