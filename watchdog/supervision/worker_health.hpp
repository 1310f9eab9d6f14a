// Decides when a live worker should be replaced.
#pragma once

#include <filesystem>

#include "watchdog/supervision/verdict.hpp"

namespace clstress {

// Whether the job may have corrupted the worker's memory.
bool may_be_corrupt(const Outcome& outcome, const WorkerProgress& progress);
// Killed builds and some drivers' caches leave files behind.
bool has_too_many_files(const std::filesystem::path& folder);

class LeakDetector {
 public:
  // `usage` is measured when the worker is ready.
  LeakDetector(pid_t worker, const TreeUsage& usage, bool is_forked)
      : worker_(worker), own_processes_(usage.processes.size()), is_forked_(is_forked) {}

  // Call it after each job.
  bool has_leaked(const TreeUsage& usage, const Limits& limits);

 private:
  pid_t worker_;
  std::size_t own_processes_;
  bool is_forked_;  // A forked worker is cheap to replace.
  unsigned jobs_ = 0;
  std::uint64_t baseline_memory_ = 0;
};

}  // namespace clstress
