// Time, in seconds.
#pragma once

#include <ctime>
#include <limits>

namespace clstress {

constexpr double never = std::numeric_limits<double>::infinity();

inline double read_clock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

// The clock of deadlines. It stands still while the machine is suspended.
inline double steady_now() { return read_clock(CLOCK_MONOTONIC); }
inline double unix_now() { return read_clock(CLOCK_REALTIME); }

class Stopwatch {
 public:
  double seconds() const { return steady_now() - start_; }

 private:
  double start_ = steady_now();
};

}  // namespace clstress
