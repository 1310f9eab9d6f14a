// A running worker or offline compiler: collects its output, enforces its limits and records its
// end.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/clock.hpp"
#include "core/descriptor.hpp"
#include "watchdog/supervision/capped_output.hpp"
#include "watchdog/supervision/limit_monitor.hpp"
#include "watchdog/tracing/tracer.hpp"

namespace clstress {

// All that was seen during one job.
struct Observation {
  std::optional<Reason> exceeded;    // The limit that it passed.
  std::optional<ProcessExit> death;  // Of the main process.
  std::vector<Fault> faults;         // In the last stage.
  std::vector<ProcessExit> other_deaths;
  std::vector<Backtrace> samples;
  int outside_signal = 0;  // As in TraceEvents.
  std::string output;
  double cpu_seconds = 0;
  std::uint64_t peak_memory = 0;
  TreeUsage usage;  // At the end.
};

struct WatchOptions {
  Limits limits;
  double deadline = never;
  // Called once the job's clocks have started.
  std::function<void()> begin;
  // Called on every wake-up, and so whenever `channel` is readable. True ends the watch.
  std::function<bool()> is_done;
  int channel = -1;
};

class SupervisedProcess {
 public:
  // Takes over the invocation's stdout and stderr.
  SupervisedProcess(Invocation invocation, TracerOptions options);

  bool traced() const { return tracer_->traced(); }
  bool traces(pid_t pid) const {
    return traced() && std::ranges::count(tracer_->processes(), pid) != 0;
  }
  // Our id for the process that knows itself as `own_id`, perhaps in a PID namespace of its own.
  pid_t process_known_as(pid_t own_id) const;
  bool is_root(pid_t pid) const { return pid == root_; }
  bool alive() const { return !tracer_->processes().empty(); }

  // Returns when the job is done, the main process has ended or a limit is passed. Throws
  // Interrupted.
  Observation watch(const WatchOptions& watch);
  // These are for WatchOptions::is_done. The main process is the root, unless there is a wrapper.
  void set_main_process(pid_t pid) { main_process_ = pid; }
  void enter_stage(Stage stage);
  void close_channel() { channel_ = -1; }

  // False when it outlives SIGKILL.
  bool stop() { return tracer_->stop(); }
  // As in Tracer.
  std::optional<std::size_t> freeze_root() { return tracer_->freeze_root(); }
  bool stop_forks();

 private:
  void wait_for_events(double seconds);
  bool read_output();
  void drain_output();
  void record(TraceEvents events);
  LimitMonitor::Decision measure();
  void check_limits();
  void request_sample(Reason reason);
  void complete_samples(Reason reason);
  Observation finish();

  Descriptor output_pipe_;
  std::shared_ptr<TrapHandler> trap_handler_;
  std::optional<Tracer> tracer_;
  pid_t root_ = 0;
  pid_t main_process_ = 0;
  bool has_been_watched_ = false;

  // Of the current job.
  int channel_ = -1;
  std::optional<LimitMonitor> monitor_;
  CappedOutput output_;
  Observation seen_;
  std::map<Reason, std::vector<Backtrace>> samples_;
  Reason sampling_ = Reason::none;
  double cpu_at_start_ = 0;
};

}  // namespace clstress
