// How many mutations to stack. One costs far less than a build, so deep stacks reach more for their
// time, until the programs grow too large or fail too often. That point differs among drivers.
#pragma once

#include <array>

#include "core/random.hpp"
#include "fuzzer/cost_model.hpp"

namespace clstress {

// One batch, with the time for mutating it and for isolating its failures.
struct Round {
  double seconds = 0;
  double sites = 0;
  double cases = 0;
  double units = 0;
  double failures = 0;
};

class Stacking {
 public:
  // The depth that stands for one mutation that makes invalid code. Nothing is stacked on such a
  // mutant, and it reaches only the front end.
  static constexpr unsigned mistake = 0;

  Stacking(bool has_mistakes, bool has_others);

  // The depths get equal time until coverage says otherwise.
  unsigned pick(Random& random) const;
  CaseProfile profile_of(unsigned depth) const;
  void add(unsigned depth, const Round& round);

 private:
  struct Arm {
    unsigned depth = 0;
    double rounds = 0;
    Round total;
    double gain = 0;  // The seconds that its sites would have taken at the usual rate.
  };

  double share_of(std::size_t index) const;

  std::array<Arm, 7> arms_{{{mistake}, {1}, {2}, {4}, {8}, {16}, {32}}};
  bool has_mistakes_;
  bool has_others_;
  Round recent_;
};

}  // namespace clstress
