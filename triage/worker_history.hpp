// The last programs that a warm worker built, in case one fails only because of those before it.
#pragma once

#include <deque>
#include <vector>

#include "core/outcome.hpp"
#include "core/test_case.hpp"

namespace clstress {

constexpr std::size_t longest_prelude = 32;

class WorkerHistory {
 public:
  void add(const TestCase& program, const Outcome& outcome) {
    if (!outcome.warm || has_died_) programs_.clear();
    has_died_ = outcome.verdict >= Verdict::crash;
    programs_.push_back(program);
    if (programs_.size() > longest_prelude + 1) programs_.pop_front();
  }

  // What came before the last that was added.
  std::vector<TestCase> prelude() const { return {programs_.begin(), programs_.end() - 1}; }

 private:
  std::deque<TestCase> programs_;
  bool has_died_ = false;
};

}  // namespace clstress
