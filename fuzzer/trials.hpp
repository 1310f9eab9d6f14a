// Gives programs to the warm driver, under coverage and the short time limit.
#pragma once

#include <optional>
#include <span>

#include "fuzzer/cost_model.hpp"
#include "fuzzer/history.hpp"
#include "fuzzer/nursery.hpp"

namespace clstress {

struct Trial {
  TestCase program;  // As the driver got it: joined and guarded.
  Depth depth = Depth::binary;
  Outcome outcome;
  double seconds = 0;  // What it cost, a worker's replacement included.

  // The case of a batch that a failure points to, by the kernel launched, the line refused or
  // the function that the compiler was at.
  std::optional<std::size_t> culprit() const;
};

class Trials {
 public:
  explicit Trials(Station& station);

  Parser& parser() { return classifier_.parser(); }
  CostModel& costs() { return costs_; }
  Coverage& coverage() { return coverage_; }

  // Nothing when they cannot be joined into a valid program.
  std::optional<Trial> run(std::span<const Candidate> batch);
  // A case that is safe to run as it is.
  Trial run_probe(const TestCase& test);
  // The programs that the worker of the last trial had built before it.
  std::vector<TestCase> prelude() const { return history_.prelude(); }

 private:
  // Returns the program's path.
  fs::path record(const Trial& trial, std::span<const Candidate> batch);
  void classify(Trial& trial, std::span<const Candidate> batch, double timeout);

  Station& station_;
  Coverage coverage_;
  Classifier classifier_;
  CostModel costs_;
  History history_;
  std::uint64_t recorded_ = 0;
};

}  // namespace clstress
