#include "watchdog/supervision/subject.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/interrupt.hpp"

namespace clstress {

Subject::Subject(Invocation invocation, TracerOptions options) : instrument_(options.instrument) {
  auto [ours, theirs] = make_pipe();
  output_pipe_ = std::move(ours);
  fcntl(output_pipe_.get(), F_SETFL, O_NONBLOCK);
  for (const int stream : {1, 2}) invocation.descriptors[stream] = theirs.get();
  tracer_.emplace(std::move(invocation), std::move(options));
}

Observation Subject::watch(const Watch& watch) {
  const bool is_new = !std::exchange(has_been_watched_, true);
  const TreeUsage start = is_new ? TreeUsage{} : measure_tree(tracer_->processes());
  governor_.emplace(watch.limits, start, steady_now());
  cpu_at_start_ = start.cpu_seconds;
  channel_ = watch.channel;
  if (watch.begin) watch.begin();

  for (double next_check = steady_now() + governor_->interval();;) {
    throw_if_interrupted();
    if (steady_now() >= watch.deadline) throw Interrupted();
    wait_for_news(std::min(next_check, watch.deadline) - steady_now());
    read_output();
    // Taken before the channel is read, so whatever stage they fell in has been announced.
    Sightings sightings = tracer_->take();
    const bool done = watch.is_done && watch.is_done();
    absorb(std::move(sightings));
    if (done) absorb(tracer_->take());
    if (done || seen_.death) break;
    if (steady_now() < next_check) continue;
    judge();
    if (seen_.exceeded) break;
    next_check = steady_now() + governor_->interval();
  }
  return conclude();
}

void Subject::enter_stage(Stage stage) {
  governor_->note_progress();
  tracer_->forget_faults();
  samples_.clear();
  // A call that failed because a child of the driver crashed is followed by the clean-up.
  if (stage != Stage::release) seen_.other_deaths.clear();
  std::erase_if(seen_.faults, [&](const Fault& fault) {
    return stage != Stage::release || fault.process == main_process_;
  });
}

bool Subject::stop_copies() {
  if (!tracer_->stop_copies()) return false;
  drain_output();
  output_ = {};
  seen_ = {};
  main_process_ = 0;
  return true;
}

void Subject::wait_for_news(double seconds) {
  std::array sources{pollfd{tracer_->fd(), POLLIN, 0}, pollfd{output_pipe_.get(), POLLIN, 0},
                     pollfd{channel_, POLLIN, 0}};
  poll(sources.data(), sources.size(), static_cast<int>(std::ceil(std::max(0.0, seconds) * 1000)));
}

bool Subject::read_output() {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(output_pipe_.get(), buffer.data(), buffer.size());
  if (count == 0) output_pipe_.close();
  if (count > 0) output_.append({buffer.data(), static_cast<std::size_t>(count)});
  return count > 0;
}

void Subject::absorb(Sightings sightings) {
  for (Fault& fault : sightings.faults) seen_.faults.push_back(std::move(fault));
  for (Trace& sample : sightings.samples) samples_[sampling_].push_back(std::move(sample));
  for (Death& death : sightings.deaths) {
    if (!seen_.death && (death.process == main_process_ || death.is_root)) {
      seen_.cpu_seconds = death.cpu_seconds - cpu_at_start_;
      seen_.death = std::move(death);
    } else if (!seen_.death && death.status != 0) {
      seen_.other_deaths.push_back(std::move(death));
    }
  }
}

void Subject::judge() {
  const Governor::Ruling ruling = governor_->judge(measure_tree(tracer_->processes()), steady_now(),
                                                   instrument_ ? instrument_->take_overhead() : 0);
  if (ruling.sample) request_sample(*ruling.sample);
  if (!ruling.exceeded) return;
  complete_samples(*ruling.exceeded);
  seen_.exceeded = ruling.exceeded;
  seen_.samples = std::move(samples_[*ruling.exceeded]);
}

void Subject::request_sample(Reason reason) {
  const std::vector<pid_t>& processes = governor_->usage().processes;
  if (processes.empty()) return;
  sampling_ = reason;
  if (reason == Reason::blocked) {
    // A worker calls the driver on its first thread. A compiler's parents only wait for it.
    const bool has_main = std::ranges::count(processes, main_process_) != 0;
    const pid_t caller = has_main ? main_process_ : processes.back();
    tracer_->request_sample(caller, caller);
  } else {
    const ThreadUsage busiest = governor_->busiest_thread();
    tracer_->request_sample(busiest.process, busiest.thread);
  }
}

// Memory can pass its cap between two measurements, and a stage can begin just before the limit.
void Subject::complete_samples(Reason reason) {
  constexpr std::size_t enough = 3;
  constexpr double wait_for_more = 0.2;
  constexpr double wait_for_any = 5;
  const std::vector<Trace>& samples = samples_[reason];
  const Stopwatch waited;
  while (traced() && !seen_.death && samples.size() < enough && interrupt_signal() == 0) {
    // A thread that sleeps in the kernel, deaf to signals, will never answer.
    const bool may_answer = samples.empty() && reason != Reason::blocked;
    if (waited.seconds() > (may_answer ? wait_for_any : wait_for_more)) return;
    request_sample(reason);
    pollfd news{tracer_->fd(), POLLIN, 0};
    poll(&news, 1, 50);
    absorb(tracer_->take());
  }
}

void Subject::drain_output() {
  // A pipe holds at most this many reads' worth; a survivor may go on writing for ever.
  constexpr int most_reads = 16;
  for (int i = 0; i < most_reads && read_output();) ++i;
}

Observation Subject::conclude() {
  drain_output();
  governor_->judge(measure_tree(tracer_->processes()), steady_now());
  seen_.cpu_seconds = std::max(seen_.cpu_seconds, governor_->cpu_seconds());
  seen_.peak_memory = governor_->peak_memory();
  seen_.usage = governor_->usage();
  seen_.output = std::exchange(output_, {}).text();
  samples_.clear();
  return std::exchange(seen_, {});
}

}  // namespace clstress
