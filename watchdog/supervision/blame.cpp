#include "watchdog/supervision/blame.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "watchdog/supervision/error_patterns.hpp"

namespace clstress {
namespace {

bool runs_kernel(const Backtrace& trace) {
  return trace.in_generated_code || std::ranges::any_of(trace.frames, [](const Frame& frame) {
           return frame.function.starts_with("oclgrind::WorkItem::") ||
                  frame.function.starts_with("oclgrind::KernelInvocation::runWorker");
         });
}

bool runs_compiler(const Backtrace& trace) {
  constexpr std::array libraries{"LLVM", "clang", "libigc", "comgr", "nvvm", "ptxjit"};
  return std::ranges::any_of(trace.frames, [&](const Frame& frame) {
    return frame.function.starts_with("llvm::") ||
           std::ranges::any_of(libraries, [&](auto name) { return contains(frame.module, name); });
  });
}

Blame blame_for_limit(const Outcome& outcome, const std::vector<Backtrace>& samples,
                      TargetKind device) {
  if (samples.empty()) return Blame::unknown;
  const auto mostly = [&](auto test) {
    return 2 * static_cast<std::size_t>(std::ranges::count_if(samples, test)) > samples.size();
  };
  if (mostly(runs_kernel)) return Blame::kernel;
  if (std::ranges::any_of(samples, runs_kernel)) return Blame::unknown;
  if (mostly(runs_compiler) || outcome.stage != Stage::launch) return Blame::driver;
  // A driver sleeps or spins while it waits for a kernel, so this may be an endless kernel.
  const bool may_be_waiting = outcome.reason == Reason::blocked ||
                              (outcome.reason == Reason::busy && device != TargetKind::cpu);
  return may_be_waiting ? Blame::unknown : Blame::driver;
}

Blame blame_for_crash(const Outcome& outcome, const Backtrace& trace, TargetKind device) {
  if (runs_kernel(trace)) return Blame::kernel;
  // A kernel's stray store that missed the guard pages shows up later as a corrupt heap.
  if (device == TargetKind::cpu && reports_corrupt_heap(outcome.message)) return Blame::unknown;
  if (!trace.frames.empty()) return Blame::driver;
  const bool explains_itself =
      !fatal_message(outcome.output).empty() && !contains(outcome.message, "Sanitizer");
  return explains_itself ? Blame::driver : Blame::unknown;
}

}  // namespace

Blame initial_blame(const Outcome& outcome, const Observation& seen, const Fault* fault,
                    const WorkerProgress& progress, TargetKind device) {
  if (!progress.launched || outcome.verdict == Verdict::error) return Blame::driver;
  if (outcome.reason != Reason::signal && outcome.reason != Reason::exit) {
    return blame_for_limit(outcome, seen.samples, device);
  }
  if (fault == nullptr) {
    return blame_for_crash(outcome, seen.death ? seen.death->trace : Backtrace{}, device);
  }
  const bool in_guard = std::ranges::any_of(progress.guards, [&](const AddressRange& guard) {
    return guard.begin <= fault->address && fault->address < guard.end;
  });
  return in_guard ? Blame::kernel : blame_for_crash(outcome, fault->trace, device);
}

}  // namespace clstress
