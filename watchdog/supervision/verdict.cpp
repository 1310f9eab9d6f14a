#include "watchdog/supervision/verdict.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "core/text.hpp"
#include "watchdog/supervision/blame.hpp"
#include "watchdog/supervision/error_patterns.hpp"

namespace clstress {
namespace {

// A shell, and Clang's driver, exit with 128 + the signal that ended their child.
std::optional<int> relayed_signal(int exit_code) {
  for (const int signal : {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV}) {
    if (exit_code == 128 + signal) return signal;
  }
  return std::nullopt;
}

// Whether the process recovered from `earlier`, as a CPU driver does from a kernel's division by
// zero.
bool was_survived(const Fault& earlier, const Fault& later) {
  if (earlier.process != later.process || earlier.signal == later.signal) return false;
  if (earlier.trace.frames.empty()) return false;
  const Frame& place = earlier.trace.frames.front();
  const bool in_its_handler = std::ranges::any_of(later.trace.frames, [&](const Frame& frame) {
    return frame.offset == place.offset && frame.module == place.module;
  });
  return !in_its_handler;
}

// The first fault of a process that died. An abort() or exit() in its handler is only a
// consequence.
const Fault* fatal_fault(const Observation& seen) {
  const auto is_fatal = [&](const Fault& fault) {
    return (seen.death && seen.death->process == fault.process) ||
           std::ranges::count(seen.other_deaths, fault.process, &ProcessExit::process) != 0;
  };
  const Fault* first = nullptr;
  for (const Fault& fault : seen.faults) {
    if (is_fatal(fault) && (first == nullptr || was_survived(*first, fault))) first = &fault;
  }
  return first;
}

Outcome measured(const Observation& seen, Stage stage) {
  return {.stage = stage,
          .cpu_seconds = seen.cpu_seconds,
          .peak_memory = seen.peak_memory,
          .output = seen.output};
}

void set_crash(Outcome& outcome, Reason reason, const Backtrace& trace) {
  outcome.verdict = Verdict::crash;
  outcome.reason = reason;
  outcome.frames = trace.frames;
  outcome.message = fatal_message(outcome.output);
  if (outcome.message.empty()) outcome.message = first_error(outcome.output);
}

void set_signal(Outcome& outcome, int signal, const Backtrace& trace) {
  set_crash(outcome, Reason::signal, trace);
  outcome.signal = signal_name(signal);
}

void set_exit(Outcome& outcome, int code, const Backtrace& trace) {
  set_crash(outcome, Reason::exit, trace);
  outcome.exit_code = code;
  if (outcome.message.empty()) outcome.message = exit_message(outcome.output);
}

void set_fault(Outcome& outcome, const Fault& fault) {
  set_signal(outcome, fault.signal, fault.trace);
  outcome.stack_overflow = fault.stack_overflow;
}

void set_exceeded(Outcome& outcome, const Observation& seen) {
  outcome.reason = *seen.exceeded;
  outcome.verdict = outcome.reason == Reason::memory ? Verdict::crash : Verdict::hang;
  for (const Backtrace& sample : seen.samples) outcome.samples.push_back(sample.frames);
  if (!outcome.samples.empty()) outcome.frames = outcome.samples.back();
  outcome.message = fatal_message(outcome.output);
}

void set_death(Outcome& outcome, const ProcessExit& death, const Target& target) {
  if (WIFSIGNALED(death.status)) return set_signal(outcome, WTERMSIG(death.status), death.trace);
  const int code = WEXITSTATUS(death.status);
  const bool through_wrapper = !target.wrapper.empty() && death.trace.frames.empty();
  if (through_wrapper && relayed_signal(code)) return set_signal(outcome, code - 128, {});
  set_exit(outcome, code, death.trace);
}

void set_refusal(Outcome& outcome, const TestCase& test) {
  outcome.verdict = Verdict::error;
  outcome.message = internal_failure(outcome.log + "\n" + outcome.output, test);
  outcome.reason = outcome.message.empty() ? Reason::diagnostic : Reason::internal;
  if (outcome.message.empty()) outcome.message = failure_reason(outcome.log);
}

bool is_refusal(const WorkerResult& result) {
  return result.error_name.ends_with("_PROGRAM_FAILURE") || result.error_name.ends_with("_OPTIONS");
}

void set_failed_call(Outcome& outcome, const WorkerResult& result, const TestCase& test) {
  const bool is_building = result.stage > Stage::context && result.stage < Stage::binary;
  if (is_building) set_refusal(outcome, test);
  if (outcome.reason != Reason::internal && !(is_building && is_refusal(result))) {
    outcome.verdict = Verdict::error;
    outcome.reason = Reason::api;
    outcome.message.clear();
  }
  if (outcome.message.empty()) outcome.message = failed_call_text(result);
}

void set_offline_failure(Outcome& outcome, int code, const TestCase& test) {
  const std::optional<int> reported = reported_crash(outcome.output, test);
  if (relayed_signal(code)) return set_signal(outcome, code - 128, {});
  if (reported == 0) return set_exit(outcome, code, {});
  if (reported) return set_signal(outcome, *reported, {});
  set_refusal(outcome, test);
  outcome.exit_code = code;
  if (outcome.message.empty()) outcome.message = fmt::format("exit status {}", code);
}

// No compiler bug raises these. They come from a person, a scheduler, the OOM killer or a ulimit.
bool is_termination_request(int signal) {
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP ||
         signal == SIGQUIT || signal == SIGUSR1 || signal == SIGUSR2 || signal == SIGXCPU ||
         signal == SIGXFSZ;
}

// The signal by which something outside the driver disturbed the job, or 0.
int outside_signal(const Observation& seen, const Target& target) {
  if (seen.outside_signal != 0) return seen.outside_signal;
  if (seen.death) {
    const int status = seen.death->status;
    const bool may_relay = !target.wrapper.empty() || target.kind == TargetKind::offline;
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status)
                       : may_relay         ? WEXITSTATUS(status) - 128
                                           : 0;
    if (is_termination_request(signal)) return signal;
  }
  // ptrace does not show who sent SIGKILL, and the OOM killer may pick a child of the driver.
  const bool lost_child = std::ranges::any_of(seen.other_deaths, [](const ProcessExit& child) {
    return WIFSIGNALED(child.status) && WTERMSIG(child.status) == SIGKILL;
  });
  return lost_child ? SIGKILL : 0;
}

Outcome killed_outcome(const Observation& seen, Stage stage, int signal) {
  Outcome outcome = measured(seen, stage);
  outcome.verdict = Verdict::crash;
  outcome.reason = Reason::signal;
  outcome.signal = signal_name(signal);
  outcome.message =
      signal == SIGKILL ? "killed from outside, perhaps for lack of memory" : "killed from outside";
  outcome.killed_from_outside = true;
  outcome.blame = Blame::unknown;
  return outcome;
}

bool needs_blame(const Outcome& outcome) {
  return outcome.verdict == Verdict::crash || outcome.verdict == Verdict::hang ||
         outcome.reason == Reason::internal;
}

}  // namespace

std::string signal_name(int signal) {
  const char* name = sigabbrev_np(signal);
  return name != nullptr ? fmt::format("SIG{}", name) : fmt::format("SIG{}", signal);
}

std::string failed_call_text(const WorkerResult& result) {
  return fmt::format("{} returned {} ({})", result.failed_call, result.error_name,
                     result.error_code);
}

Outcome device_outcome(const Observation& seen, const WorkerProgress& progress,
                       const Target& target, const TestCase& test) {
  const std::optional<WorkerResult>& result = progress.result;
  Outcome outcome = measured(seen, result ? result->stage : progress.stage);
  if (outcome.stage == Stage::launch) outcome.kernel = progress.kernel;
  if (result) {
    outcome.log = result->log;
    outcome.hint = join(result->not_run, "; ");
  }
  const bool failed = !result || !result->failed_call.empty();
  if (const int signal = failed ? outside_signal(seen, target) : 0; signal != 0) {
    return killed_outcome(seen, outcome.stage, signal);
  }
  const Fault* fault = failed && !seen.exceeded ? fatal_fault(seen) : nullptr;
  if (fault != nullptr) {
    set_fault(outcome, *fault);
  } else if (result) {
    if (failed) set_failed_call(outcome, *result, test);
  } else if (seen.exceeded) {
    set_exceeded(outcome, seen);
  } else if (seen.death) {
    set_death(outcome, *seen.death, target);
  } else {
    set_crash(outcome, Reason::exit, {});
    outcome.message = "the worker's reports were overwritten";
  }
  if (needs_blame(outcome))
    outcome.blame = initial_blame(outcome, seen, fault, progress, target.kind);
  if (result && result->guards_damaged) {
    outcome.blame = Blame::kernel;
    if (outcome.message.empty()) outcome.message = "a kernel wrote outside a buffer";
  }
  outcome.in_kernel = outcome.blame == Blame::kernel;
  return outcome;
}

Outcome offline_outcome(const Observation& seen, const Target& target, const TestCase& test) {
  Outcome outcome = measured(seen, Stage::build);
  outcome.log = outcome.output;
  if (!seen.exceeded && seen.death->status == 0) return outcome;
  if (const int signal = outside_signal(seen, target); signal != 0) {
    return killed_outcome(seen, outcome.stage, signal);
  }
  if (seen.exceeded) {
    set_exceeded(outcome, seen);
  } else if (const Fault* fault = fatal_fault(seen)) {
    set_fault(outcome, *fault);
  } else if (WIFSIGNALED(seen.death->status)) {
    set_death(outcome, *seen.death, target);
  } else {
    set_offline_failure(outcome, WEXITSTATUS(seen.death->status), test);
  }
  if (needs_blame(outcome)) outcome.blame = initial_blame(outcome, seen, nullptr, {}, target.kind);
  return outcome;
}

}  // namespace clstress
