// The user's --on-finding command.
#pragma once

#include <deque>
#include <string>

#include "core/finding.hpp"
#include "core/process.hpp"

namespace clstress::cli {

// A shell runs the command for one finding at a time. Nothing from a finding is put into the
// command's text: it is all in CLSTRESS_* variables, and "{}" stands for $CLSTRESS_FINDING.
class Hook {
 public:
  explicit Hook(std::string command) : command_(std::move(command)) {}

  void queue(const Finding& finding);
  // Starts the next if the last has ended, without waiting. False when none is left.
  bool advance();

 private:
  std::string command_;
  std::deque<Invocation> waiting_;
  Process running_;
  double started_ = 0;
};

}  // namespace clstress::cli
