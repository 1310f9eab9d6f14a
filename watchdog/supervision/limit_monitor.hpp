// Checks one job against its time and memory limits, from measurements of its process tree.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>

#include "core/outcome.hpp"
#include "watchdog/tracing/process_tree.hpp"

namespace clstress {

class LimitMonitor {
 public:
  // Each is one of busy, blocked and memory.
  struct Decision {
    std::optional<Reason> exceeded;
    std::optional<Reason> sample;  // This limit is near, so a stack sample is due.
  };

  LimitMonitor(const Limits& limits, const TreeUsage& start, double now);

  // How often update() should be called.
  double interval() const;
  // Up to `overhead_seconds` of the CPU time since the last call were spent on breakpoints.
  Decision update(const TreeUsage& usage, double now, double overhead_seconds);
  double last_update() const { return last_time_; }
  void note_progress();

  // The thread that has used the most CPU time recently.
  ThreadUsage busiest_thread() const;
  double cpu_seconds() const { return last_.cpu_seconds - cpu_at_start_; }
  std::uint64_t peak_memory() const { return peak_memory_; }
  const TreeUsage& usage() const { return last_; }

 private:
  void count_idle_time(const TreeUsage& usage, double elapsed, double cpu);
  void update_thread_loads(const TreeUsage& usage);
  bool sample_due(Reason reason, double share);

  Limits limits_;
  TreeUsage last_;
  double last_time_;
  double cpu_at_start_;
  double charged_cpu_ = 0;
  double idle_ = 0;  // Wall time since the last progress.
  double cpu_while_idle_ = 0;
  std::uint64_t peak_memory_ = 0;
  std::map<pid_t, double> recent_ticks_;
  std::map<Reason, std::size_t> samples_due_;
};

}  // namespace clstress
