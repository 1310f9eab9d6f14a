#include "cli/hook.hpp"

#include <unistd.h>

#include "core/clock.hpp"
#include "core/log.hpp"
#include "core/shell_placeholder.hpp"

namespace clstress::cli {

void Hook::queue(const Finding& finding) {
  if (command_.empty()) return;
  waiting_.push_back(
      {.words = {"/bin/sh", "-c", with_variable_for_placeholder(command_, "CLSTRESS_FINDING"), "sh",
                 finding.dir},
       .environment = {{"CLSTRESS_FINDING", finding.dir},
                       {"CLSTRESS_ID", finding.id},
                       {"CLSTRESS_KIND", std::string(name_of(finding.kind))},
                       {"CLSTRESS_TARGET", finding.target.name},
                       {"CLSTRESS_TITLE", finding.title}},
       .descriptors = {{STDOUT_FILENO, STDERR_FILENO}, {STDERR_FILENO, STDERR_FILENO}}});
}

bool Hook::advance() {
  constexpr double most_seconds = 60;
  if (running_) {
    const bool ended = running_.has_ended();
    if (!ended && steady_now() < started_ + most_seconds) return true;
    if (running_.stop() != 0) {
      log::warning("the --on-finding command {}", ended ? "failed" : "was stopped after a minute");
    }
  }
  if (waiting_.empty()) return false;
  running_ = Process(waiting_.front());
  waiting_.pop_front();
  started_ = steady_now();
  return true;
}

}  // namespace clstress::cli
