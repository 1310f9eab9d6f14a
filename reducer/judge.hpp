// Decides whether a case still fails in the same way, as cheaply as the failure allows.
#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <vector>

#include "reducer/testers.hpp"

namespace clstress::reduction {

// What has been learnt about how to test one failure.
struct Method {
  Outcome failure;       // The first; every candidate is held against it, so nothing can drift.
  unsigned repeats = 1;  // A case fails if it does in any of this many runs.
  bool rate_is_known = false;
  // Fresh once a warm worker has misled us, and for a flaky failure: copies share their luck.
  Restarts worker = Restarts::copied;
  double short_limit = 0;   // The least that a candidate gets; 0 until it is measured.
  double passing_time = 0;  // Of recent candidates that ran to their end.
  double endurance = 3;     // How many times the limit a hang's result must outlast.
  std::vector<Outcome> others;
};

// Enough runs that a case which fails at this rate is missed one time in twenty.
unsigned repeats_for(unsigned failed, unsigned runs);

// Not even the input fails any more.
struct Unrepeatable : std::exception {};

class Judge {
 public:
  Judge(const ReduceSettings& settings, Method& method);

  // Under the short limit, in parallel. For each case its outcome, if it still fails.
  std::vector<std::optional<Outcome>> try_out(std::span<const TestCase* const> tests);
  // In a fresh worker, under the user's conditions with the time limit multiplied.
  std::optional<Outcome> confirm(const TestCase& test, double factor);

  // Finds the shortest limit under which this case is seen stuck in the same place.
  void calibrate(const TestCase& failing);
  // Measures how often this case fails, once. True if the method has had to change.
  bool measure_rate(const TestCase& failing);
  // After a case that try_out() took has failed its confirmation.
  void grow_stricter();

  double limit() const;
  double lasting_limit() const { return method_.endurance * conditions_.limits.timeout; }
  void set_deadline(double deadline) { conditions_.deadline = deadline; }
  void set_first_source(std::string source) { conditions_.reduced_from = std::move(source); }
  std::uint64_t tests() const { return tests_; }

 private:
  struct Answer {
    Outcome outcome;
    double limit = 0;
  };

  Outcome run(Tester& tester, const TestCase& test, double limit, bool confirming = false);
  Answer ask(Tester& tester, const TestCase& test);
  bool is_the_failure(const Outcome& outcome) const;
  bool is_known_other(const Outcome& outcome) const;
  void note_other(const TestCase& test, const Answer& answer);

  const ReduceSettings& settings_;
  Method& method_;
  Conditions conditions_;
  Depth cheapest_depth_;
  Testers testers_;
  std::atomic<std::uint64_t> tests_ = 0;
};

}  // namespace clstress::reduction
