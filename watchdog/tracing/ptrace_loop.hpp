// The loop on a Tracer's thread, and the state that the two share. The state outlives the Tracer
// when a stuck process forces it to detach the thread.
#pragma once

#include <sys/eventfd.h>

#include <condition_variable>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>

#include "watchdog/tracing/registers.hpp"
#include "watchdog/tracing/start_traced.hpp"
#include "watchdog/tracing/tracer.hpp"

namespace clstress {

struct TracedTree {
  // The caller of either holds the mutex.
  void kill_all();
  void kill_forks();

  Descriptor wakeup{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  std::mutex mutex;
  std::condition_variable changed;
  StartedProgram program;
  std::set<pid_t> processes;
  std::set<std::tuple<pid_t, int, std::uint64_t>> fault_places;
  TraceEvents events;
  bool root_is_fork_server = false;
  std::map<pid_t, ThreadState> frozen_threads;
  bool killing = false;  // While set, every new process is killed too.
  bool finished = false;
};

// Handles every ptrace stop in the tree until all of its processes have ended.
void run_ptrace_loop(TracedTree& tree, const TracerOptions& options,
                     const std::filesystem::path& folder);

}  // namespace clstress
