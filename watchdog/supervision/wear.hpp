// Tells when a worker should be replaced, though it is alive.
#pragma once

#include <filesystem>

#include "watchdog/supervision/verdict.hpp"

namespace clstress {

// Its memory can no longer be trusted.
bool is_damaged(const Outcome& outcome, const WorkerAccount& account);
// Killed builds and some drivers' caches leave files behind.
bool is_littered(const std::filesystem::path& folder);

class LeakGauge {
 public:
  // From the worker as it was when ready.
  LeakGauge(pid_t worker, const TreeUsage& usage, bool is_copy)
      : worker_(worker), own_processes_(usage.processes.size()), is_copy_(is_copy) {}

  // To be asked after each job.
  bool has_leaked(const TreeUsage& usage, const Limits& limits);

 private:
  pid_t worker_;
  std::size_t own_processes_;
  bool is_copy_;  // And so cheap to replace.
  unsigned jobs_ = 0;
  std::uint64_t settled_memory_ = 0;
};

}  // namespace clstress
