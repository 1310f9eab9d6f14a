// A reduction's progress on stderr: one live line on a terminal, else a line every few seconds.
#pragma once

#include <string>

#include "reducer/reduce.hpp"

namespace clstress::cli {

// "12 lines (340 bytes)"
std::string source_size_text(const TestCase& test);

class ReductionProgress {
 public:
  ReductionProgress(const TestCase& input, bool may_be_live);

  void operator()(const Reduction& best, const std::string& pass);
  // Erases the live line, so that other text can be printed.
  void clear() const;

 private:
  std::size_t input_bytes_;
  bool live_;
  Stopwatch watch_;
  double next_line_ = 0;
};

}  // namespace clstress::cli
