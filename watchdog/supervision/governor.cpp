#include "watchdog/supervision/governor.hpp"

#include <algorithm>

namespace clstress {
namespace {

// Stacks are taken at these shares of a limit, so that none is needed once it is reached.
constexpr std::array sample_points{0.5, 0.6, 0.7, 0.8, 0.87, 0.94};
// A longer gap between two measurements means that we were stopped or starved ourselves.
constexpr double longest_believed_gap = 0.25;
// A tree that uses less of a core than this, and is not waiting for one, only polls.
constexpr double least_working_share = 0.05;
constexpr double least_work_seconds = 0.02;

}  // namespace

Governor::Governor(const Limits& limits, const TreeUsage& start, double now)
    : limits_(limits), last_(start), last_time_(now), cpu_at_start_(start.cpu_seconds) {}

double Governor::interval() const { return std::clamp(limits_.timeout / 25, 0.005, 0.05); }

Governor::Ruling Governor::judge(const TreeUsage& usage, double now, double excused_seconds) {
  // A process that ends unwaited for takes its time with it.
  const double cpu = std::max(0.0, usage.cpu_seconds - last_.cpu_seconds);
  cpu_at_start_ -= std::max(0.0, last_.cpu_seconds - usage.cpu_seconds);
  charged_cpu_ += std::max(0.0, cpu - excused_seconds);
  count_idle_time(usage, now - last_time_, cpu);
  weigh_threads(usage);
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

void Governor::note_progress() {
  idle_ = 0;
  cpu_while_idle_ = 0;
  samples_due_.erase(Reason::blocked);
}

void Governor::count_idle_time(const TreeUsage& usage, double elapsed, double cpu) {
  if (!usage.active) idle_ += std::max(0.0, std::min(elapsed, longest_believed_gap) - cpu);
  cpu_while_idle_ += cpu;
  const bool worked = cpu_while_idle_ > std::max(least_work_seconds, least_working_share * idle_);
  if (worked || usage.disk_faults > last_.disk_faults) note_progress();
}

void Governor::weigh_threads(const TreeUsage& usage) {
  constexpr double fading = 0.8;
  std::map<pid_t, std::uint64_t> before;
  for (const ThreadUsage& thread : last_.threads) before[thread.thread] = thread.cpu_ticks;
  std::map<pid_t, double> recent;
  for (const ThreadUsage& thread : usage.threads) {
    const double ticks =
        static_cast<double>(thread.cpu_ticks) - static_cast<double>(before[thread.thread]);
    recent[thread.thread] = fading * recent_ticks_[thread.thread] + ticks;
  }
  recent_ticks_ = std::move(recent);
}

ThreadUsage Governor::busiest_thread() const {
  const auto busiest = std::ranges::max_element(last_.threads, {}, [&](const ThreadUsage& thread) {
    const auto recent = recent_ticks_.find(thread.thread);
    const double ticks = recent != recent_ticks_.end() ? recent->second : 0;
    // One that has just gone to sleep has handed its work to another.
    return thread.runnable ? 4 * ticks + 0.5 : ticks;
  });
  return busiest != last_.threads.end() ? *busiest : ThreadUsage{};
}

bool Governor::sample_due(Reason reason, double share) {
  std::size_t& taken = samples_due_[reason];
  if (taken == sample_points.size() || share < sample_points.at(taken)) return false;
  ++taken;
  return true;
}

}  // namespace clstress
