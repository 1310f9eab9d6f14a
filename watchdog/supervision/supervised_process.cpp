#include "watchdog/supervision/supervised_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/interrupt.hpp"
#include "watchdog/tracing/procfs.hpp"

namespace clstress {

SupervisedProcess::SupervisedProcess(Invocation invocation, TracerOptions options)
    : trap_handler_(options.trap_handler) {
  auto [ours, theirs] = make_pipe();
  output_pipe_ = std::move(ours);
  fcntl(output_pipe_.get(), F_SETFL, O_NONBLOCK);
  for (const int stream : {1, 2}) invocation.descriptors[stream] = theirs.get();
  tracer_.emplace(std::move(invocation), std::move(options));
  if (const std::vector<pid_t> tree = tracer_->processes(); !tree.empty()) root_ = tree.front();
}

pid_t SupervisedProcess::process_known_as(pid_t own_id) const {
  pid_t found = own_id;
  // A wrapper's own processes may have the same id in an outer namespace.
  std::size_t deepest = 0;
  for (const pid_t process : measure_tree(tracer_->processes()).processes) {
    const std::vector<pid_t> ids = namespace_ids(process);
    if (ids.back() != own_id || ids.size() <= deepest) continue;
    deepest = ids.size();
    found = process;
  }
  return found;
}

Observation SupervisedProcess::watch(const WatchOptions& watch) {
  const bool is_new = !std::exchange(has_been_watched_, true);
  const TreeUsage start = is_new ? TreeUsage{} : measure_tree(tracer_->processes());
  monitor_.emplace(watch.limits, start, steady_now());
  cpu_at_start_ = start.cpu_seconds;
  channel_ = watch.channel;
  if (watch.begin) watch.begin();

  for (double next_check = steady_now() + monitor_->interval();;) {
    throw_if_interrupted();
    if (steady_now() >= watch.deadline) throw Interrupted();
    wait_for_events(std::min(next_check, watch.deadline) - steady_now());
    read_output();
    // Taken before the channel is read, so the report of their stage has already arrived.
    TraceEvents events = tracer_->take();
    const bool done = watch.is_done && watch.is_done();
    record(std::move(events));
    if (done) record(tracer_->take());
    if (done || seen_.death) break;
    if (steady_now() < next_check) continue;
    check_limits();
    if (seen_.exceeded) break;
    next_check = steady_now() + monitor_->interval();
  }
  return finish();
}

void SupervisedProcess::enter_stage(Stage stage) {
  monitor_->note_progress();
  tracer_->forget_faults();
  samples_.clear();
  // When a child of the driver crashes, the call fails and `release` follows. Keep the evidence.
  if (stage != Stage::release) seen_.other_deaths.clear();
  std::erase_if(seen_.faults, [&](const Fault& fault) {
    return stage != Stage::release || fault.process == main_process_;
  });
}

bool SupervisedProcess::stop_forks() {
  if (!tracer_->stop_forks()) return false;
  drain_output();
  output_ = {};
  seen_ = {};
  main_process_ = 0;
  return true;
}

void SupervisedProcess::wait_for_events(double seconds) {
  std::array sources{pollfd{tracer_->fd(), POLLIN, 0}, pollfd{output_pipe_.get(), POLLIN, 0},
                     pollfd{channel_, POLLIN, 0}};
  poll(sources.data(), sources.size(), static_cast<int>(std::ceil(std::max(0.0, seconds) * 1000)));
}

bool SupervisedProcess::read_output() {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(output_pipe_.get(), buffer.data(), buffer.size());
  if (count == 0) output_pipe_.close();
  if (count > 0) output_.append({buffer.data(), static_cast<std::size_t>(count)});
  return count > 0;
}

void SupervisedProcess::record(TraceEvents events) {
  if (events.outside_signal != 0) seen_.outside_signal = events.outside_signal;
  for (Fault& fault : events.faults) seen_.faults.push_back(std::move(fault));
  for (Backtrace& sample : events.samples) samples_[sampling_].push_back(std::move(sample));
  for (ProcessExit& death : events.deaths) {
    if (!seen_.death && (death.process == main_process_ || death.is_root)) {
      seen_.cpu_seconds = death.cpu_seconds - cpu_at_start_;
      seen_.death = std::move(death);
    } else if (!seen_.death && death.status != 0) {
      seen_.other_deaths.push_back(std::move(death));
    }
  }
}

LimitMonitor::Decision SupervisedProcess::measure() {
  const TreeUsage usage = measure_tree(tracer_->processes());
  const double now = steady_now();
  const double cpu = usage.cpu_seconds - monitor_->usage().cpu_seconds;
  const double overhead =
      trap_handler_ ? trap_handler_->take_overhead(now - monitor_->last_update(), cpu) : 0;
  return monitor_->update(usage, now, overhead);
}

void SupervisedProcess::check_limits() {
  const LimitMonitor::Decision decision = measure();
  if (decision.sample) request_sample(*decision.sample);
  if (!decision.exceeded) return;
  complete_samples(*decision.exceeded);
  seen_.exceeded = decision.exceeded;
  seen_.samples = std::move(samples_[*decision.exceeded]);
}

void SupervisedProcess::request_sample(Reason reason) {
  const std::vector<pid_t>& processes = monitor_->usage().processes;
  if (processes.empty()) return;
  sampling_ = reason;
  if (reason == Reason::blocked) {
    // A worker calls the driver on its main thread. For an offline compiler, take the last child.
    const bool has_main = std::ranges::count(processes, main_process_) != 0;
    const pid_t caller = has_main ? main_process_ : processes.back();
    tracer_->request_sample(caller, caller);
  } else {
    const ThreadUsage busiest = monitor_->busiest_thread();
    tracer_->request_sample(busiest.process, busiest.thread);
  }
}

// Takes the samples that are still missing: memory can pass its limit between two measurements, and
// a stage can begin just before the timeout.
void SupervisedProcess::complete_samples(Reason reason) {
  constexpr std::size_t enough = 3;
  constexpr double wait_for_more = 0.2;
  constexpr double wait_for_any = 5;
  const std::vector<Backtrace>& samples = samples_[reason];
  const Stopwatch waited;
  while (traced() && !seen_.death && samples.size() < enough && interrupt_signal() == 0) {
    // A thread in uninterruptible sleep never stops for a sample.
    const bool may_answer = samples.empty() && reason != Reason::blocked;
    if (waited.seconds() > (may_answer ? wait_for_any : wait_for_more)) return;
    request_sample(reason);
    pollfd events{tracer_->fd(), POLLIN, 0};
    poll(&events, 1, 50);
    record(tracer_->take());
  }
}

void SupervisedProcess::drain_output() {
  // A pipe holds at most this many reads; a surviving child may go on writing for ever.
  constexpr int most_reads = 16;
  for (int i = 0; i < most_reads && read_output();) ++i;
}

Observation SupervisedProcess::finish() {
  drain_output();
  measure();
  seen_.cpu_seconds = std::max(seen_.cpu_seconds, monitor_->cpu_seconds());
  seen_.peak_memory = monitor_->peak_memory();
  seen_.usage = monitor_->usage();
  seen_.output = std::exchange(output_, {}).text();
  samples_.clear();
  return std::exchange(seen_, {});
}

}  // namespace clstress
