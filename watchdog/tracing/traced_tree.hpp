// What a Tracer shares with its thread. It outlives the Tracer when that thread must be abandoned.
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
  void kill_copies();

  Descriptor bell{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  std::mutex mutex;
  std::condition_variable changed;
  StartedProgram program;
  std::set<pid_t> processes;
  std::set<std::tuple<pid_t, int, std::uint64_t>> fault_places;
  Sightings sightings;
  bool root_is_template = false;
  std::map<pid_t, ThreadState> frozen_threads;
  bool killing = false;  // Whatever process is born meanwhile is killed too.
  bool finished = false;
};

// The tracer's thread: answers every stop of the tree until none of it is left.
void follow_tree(TracedTree& tree, const TracerOptions& options,
                 const std::filesystem::path& folder);

}  // namespace clstress
