// The user's --on-finding command.
#pragma once

#include <deque>
#include <string>

#include "core/finding.hpp"
#include "core/process.hpp"

namespace clstress::cli {

// A shell runs the command, one at a time. Nothing from a finding is ever put into its text: "{}"
// becomes "$1", which is the finding's folder, and the rest is in CLSTRESS_* variables.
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
