// Finds the side effects whose order against another operand's accesses is unspecified, as in
// `i++ + i` and `f(&x) + x`. It logs one work-item's accesses while such operands are evaluated.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/obstacle.hpp"

namespace clstress::reference {

struct LoggedAccess {
  std::uint32_t lifetime = 0;  // Of an object, or of a frame for its registers. 0 for a barrier.
  std::uint32_t begin = 0, end = 0;
  std::uint32_t depth = 0;  // Of calls.
  bool writes = false;
  bool is_shared = false;
  bool is_complete = false;  // A sequence point has followed it within its operand.
};

class SequenceChecker {
 public:
  explicit SequenceChecker(Budget& budget) : budget_(budget) {}

  bool is_active() const { return !expressions_.empty(); }
  void open(std::uint32_t depth, std::uint32_t frame_lifetime);
  void next_operand() { operands_.push_back(log_.size()); }
  // With `assigns`, the last operand is the store of an assignment.
  void close(bool assigns);
  void sequence_point();
  // Objects and frames from `frame_lifetime` on belong to the function that makes the access.
  void record(const LoggedAccess& access, std::uint32_t frame_lifetime);

 private:
  struct Expression {
    std::size_t first_operand = 0;
    std::uint32_t depth = 0;
    std::uint32_t frame_lifetime = 0;
  };

  Budget& budget_;
  std::vector<Expression> expressions_;
  std::vector<std::size_t> operands_;  // Where each starts in the log.
  std::vector<LoggedAccess> log_;
};

}  // namespace clstress::reference
