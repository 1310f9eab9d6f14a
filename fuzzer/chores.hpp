// Which step of casework an engine takes next, and how much of its time they may have.
#pragma once

#include <functional>

#include "fuzzer/casework.hpp"

namespace clstress {

class Chores {
 public:
  explicit Chores(Station& station) : station_(station), casework_(station) {}

  // The most urgent one that its share of the time allows. When `unhurried`, as there are no more
  // cases to run, every share is unbounded.
  std::function<void()> next(bool unhurried);

 private:
  struct Allowance {
    bool ordinary = false;
    bool for_hangs = false;
  };

  Allowance allowance(bool unhurried);
  std::function<void()> next_suspect(const Allowance& allowed);
  std::function<void()> next_for(const IndexedFinding& indexed, const Allowance& allowed);

  Station& station_;
  Casework casework_;
  bool has_marks_ = false;
};

}  // namespace clstress
