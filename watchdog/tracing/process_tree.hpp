// The resource use and scheduling state of a process and all its descendants.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace clstress {

struct ThreadUsage {
  pid_t process = 0;
  pid_t thread = 0;
  std::uint64_t cpu_ticks = 0;
  bool runnable = false;
};

struct TreeUsage {
  double cpu_seconds = 0;  // With that of the children that have been waited for.
  std::uint64_t resident_bytes = 0;
  std::uint64_t disk_faults = 0;
  // A thread is running, waiting for a core, or stopped from outside.
  bool active = false;
  std::vector<pid_t> processes;  // Parents before their children.
  std::vector<ThreadUsage> threads;
};

// `roots` may name descendants of one another.
TreeUsage measure_tree(const std::vector<pid_t>& roots);

}  // namespace clstress
