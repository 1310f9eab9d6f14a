#include "watchdog/supervision/limit_monitor.hpp"

#include <algorithm>

namespace clstress {
namespace {

// Stacks are sampled at these fractions of a limit, so they are ready when it is reached.
constexpr std::array sample_points{0.5, 0.6, 0.7, 0.8, 0.87, 0.94};
// A longer gap between two measurements means that the watchdog itself was stopped or starved.
constexpr double longest_counted_gap = 0.25;
// A tree that uses less of a core than this, and is not waiting for one, is only polling.
constexpr double least_working_share = 0.05;
constexpr double least_work_seconds = 0.02;

}  // namespace

LimitMonitor::LimitMonitor(const Limits& limits, const TreeUsage& start, double now)
    : limits_(limits), last_(start), last_time_(now), cpu_at_start_(start.cpu_seconds) {}

double LimitMonitor::interval() const { return std::clamp(limits_.timeout / 25, 0.005, 0.05); }

LimitMonitor::Decision LimitMonitor::update(const TreeUsage& usage, double now,
                                            double overhead_seconds) {
  // The total drops when a process ends that no parent in the tree waits for.
  const double cpu = std::max(0.0, usage.cpu_seconds - last_.cpu_seconds);
  cpu_at_start_ -= std::max(0.0, last_.cpu_seconds - usage.cpu_seconds);
  charged_cpu_ += std::max(0.0, cpu - overhead_seconds);
  count_idle_time(usage, now - last_time_, cpu);
  update_thread_loads(usage);
  const bool growing = usage.resident_bytes > std::max(peak_memory_, last_.resident_bytes);
  peak_memory_ = std::max(peak_memory_, usage.resident_bytes);
  last_ = usage;
  last_time_ = now;

  const double memory_share =
      static_cast<double>(usage.resident_bytes) / static_cast<double>(limits_.memory);
  if (memory_share > 1) return {.exceeded = Reason::memory};
  if (charged_cpu_ >= limits_.timeout) return {.exceeded = Reason::busy};
  if (idle_ >= limits_.timeout) return {.exceeded = Reason::blocked};
  if (cpu > 0 && sample_due(Reason::busy, charged_cpu_ / limits_.timeout)) {
    return {.sample = Reason::busy};
  }
  if (sample_due(Reason::blocked, idle_ / limits_.timeout)) return {.sample = Reason::blocked};
  if (growing && sample_due(Reason::memory, memory_share)) return {.sample = Reason::memory};
  return {};
}

void LimitMonitor::note_progress() {
  idle_ = 0;
  cpu_while_idle_ = 0;
  samples_due_.erase(Reason::blocked);
}

void LimitMonitor::count_idle_time(const TreeUsage& usage, double elapsed, double cpu) {
  if (!usage.active) idle_ += std::max(0.0, std::min(elapsed, longest_counted_gap) - cpu);
  cpu_while_idle_ += cpu;
  const bool worked = cpu_while_idle_ > std::max(least_work_seconds, least_working_share * idle_);
  if (worked || usage.disk_faults > last_.disk_faults) note_progress();
}

void LimitMonitor::update_thread_loads(const TreeUsage& usage) {
  constexpr double decay = 0.8;
  std::map<pid_t, std::uint64_t> before;
  for (const ThreadUsage& thread : last_.threads) before[thread.thread] = thread.cpu_ticks;
  std::map<pid_t, double> recent;
  for (const ThreadUsage& thread : usage.threads) {
    const double ticks =
        static_cast<double>(thread.cpu_ticks) - static_cast<double>(before[thread.thread]);
    recent[thread.thread] = decay * recent_ticks_[thread.thread] + ticks;
  }
  recent_ticks_ = std::move(recent);
}

ThreadUsage LimitMonitor::busiest_thread() const {
  const auto busiest = std::ranges::max_element(last_.threads, {}, [&](const ThreadUsage& thread) {
    const auto recent = recent_ticks_.find(thread.thread);
    const double ticks = recent != recent_ticks_.end() ? recent->second : 0;
    // Prefer a runnable thread: one that has just gone to sleep has passed its work on.
    return thread.runnable ? 4 * ticks + 0.5 : ticks;
  });
  return busiest != last_.threads.end() ? *busiest : ThreadUsage{};
}

bool LimitMonitor::sample_due(Reason reason, double share) {
  std::size_t& taken = samples_due_[reason];
  if (taken == sample_points.size() || share < sample_points.at(taken)) return false;
  ++taken;
  return true;
}

}  // namespace clstress
