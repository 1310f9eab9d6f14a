// A running worker or offline compiler under watch: its output, its limits and how it ends.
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
#include "watchdog/supervision/governor.hpp"
#include "watchdog/tracing/tracer.hpp"

namespace clstress {

// All that was seen during one job.
struct Observation {
  std::optional<Reason> exceeded;  // The limit for which it must be stopped.
  std::optional<Death> death;      // Of the main process.
  std::vector<Fault> faults;       // In the last stage.
  std::vector<Death> other_deaths;
  std::vector<Trace> samples;
  std::string output;
  double cpu_seconds = 0;
  std::uint64_t peak_memory = 0;
  TreeUsage usage;  // At the end.
};

struct Watch {
  Limits limits;
  double deadline = never;
  // Runs once the job's clocks do.
  std::function<void()> begin;
  // Called on every wake-up, and so whenever `channel` is readable. True ends the watch.
  std::function<bool()> is_done;
  int channel = -1;
};

class Subject {
 public:
  // Takes over the invocation's stdout and stderr.
  Subject(Invocation invocation, TracerOptions options);

  bool traced() const { return tracer_->traced(); }
  bool traces(pid_t pid) const {
    return traced() && std::ranges::count(tracer_->processes(), pid) != 0;
  }
  bool alive() const { return !tracer_->processes().empty(); }

  // Until the job is done, the main process has ended or a limit is passed. Throws Interrupted.
  Observation watch(const Watch& watch);
  // These are for Watch::is_done. The main process is the root unless a wrapper stands between.
  void set_main_process(pid_t pid) { main_process_ = pid; }
  void enter_stage(Stage stage);
  void close_channel() { channel_ = -1; }

  // False when it outlives SIGKILL.
  bool stop() { return tracer_->stop(); }
  // As in Tracer.
  std::optional<std::size_t> freeze_root() { return tracer_->freeze_root(); }
  bool stop_copies();

 private:
  void wait_for_news(double seconds);
  bool read_output();
  void drain_output();
  void absorb(Sightings sightings);
  void judge();
  void request_sample(Reason reason);
  void complete_samples(Reason reason);
  Observation conclude();

  Descriptor output_pipe_;
  std::shared_ptr<Instrument> instrument_;
  std::optional<Tracer> tracer_;
  pid_t main_process_ = 0;
  bool has_been_watched_ = false;

  // Of the current job.
  int channel_ = -1;
  std::optional<Governor> governor_;
  CappedOutput output_;
  Observation seen_;
  std::map<Reason, std::vector<Trace>> samples_;
  Reason sampling_ = Reason::none;
  double cpu_at_start_ = 0;
};

}  // namespace clstress
