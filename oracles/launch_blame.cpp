#include "oracles/launch_blame.hpp"

#include "core/text.hpp"
#include "language/guard.hpp"
#include "signatures/signature.hpp"

namespace clstress {
namespace {

// Oclgrind's line about a fault of the kernel; empty when there is none.
std::string objection_in(const Outcome& said) {
  for (const std::string_view line : split(said.output, '\n')) {
    if (contains(line, "Invalid write") || contains(line, "Invalid read") ||
        contains(line, "divergence detected")) {
      return std::string(trim(line));
    }
  }
  return "";
}

// Whether the witness runs the kernels to their end with no complaint; nothing when it cannot tell.
// What it has against them becomes the outcome's hint.
std::optional<bool> clears(oracles::Peer* witness, Job job, Outcome& outcome) {
  job.test.launch.load.reset();
  const std::optional<Outcome> said = witness != nullptr ? witness->run(job) : std::nullopt;
  if (!said) return std::nullopt;
  const std::string objection = objection_in(*said);
  if (said->blame == Blame::kernel || !objection.empty()) {
    const char* fault = is_runaway(*said) ? "it does not end" : "it runs out of bounds";
    outcome.hint =
        fmt::format("on {}: {}", witness->target().name, objection.empty() ? fault : objection);
    return false;
  }
  const bool is_clean =
      said->verdict == Verdict::success && said->hint.empty() && !contains(said->output, "FATAL");
  return is_clean ? std::optional(true) : std::nullopt;
}

bool fails_with_no_body_run(oracles::Context& context, const Outcome& outcome, unsigned tries) {
  const std::optional<TestCase> guarded = with_guard(context.test(), context.program());
  if (!guarded) return false;
  const Job idle = context.job_for(*guarded);
  for (; tries > 0; --tries) {
    if (signature_of(context.watchdog.run(idle), guarded->source) == outcome.signature) return true;
  }
  return false;
}

Blame blame_for_launch(oracles::Context& context, Outcome& outcome) {
  const bool is_referee = context.target().name.starts_with("oclgrind");
  const std::optional<bool> cleared =
      clears(is_referee ? nullptr : context.witnesses.referee(), context.job, outcome);
  if (cleared == true || (!cleared && outcome.blame == Blame::driver)) return Blame::driver;
  if (fails_with_no_body_run(context, outcome, 1)) return Blame::driver;
  return cleared ? Blame::kernel : Blame::unknown;
}

// Oclgrind is too slow for more than the first and the last group of a large launch. The guard
// pages of a CPU device watch the rest.
Blame blame_under_load(oracles::Context& context, Outcome& outcome) {
  constexpr double display_watchdog_seconds = 2;
  constexpr unsigned tries_of_an_unsteady_failure = 4;
  const std::optional<bool> ends = clears(context.witnesses.quick_referee(), context.job, outcome);
  if (ends == false) return Blame::kernel;
  const bool is_cpu = context.target().kind == TargetKind::cpu;
  const std::optional<bool> all =
      is_cpu ? true : clears(context.witnesses.cpu_device(), context.job, outcome);
  if (all == false) return Blame::kernel;

  const bool may_be_slow =
      is_runaway(outcome) || (!is_cpu && outcome.seconds > display_watchdog_seconds);
  if (ends && all && !may_be_slow) return Blame::driver;
  if (fails_with_no_body_run(context, outcome,
                             is_runaway(outcome) ? 1 : tries_of_an_unsteady_failure)) {
    return Blame::driver;
  }
  outcome.hint =
      may_be_slow
          ? "the kernel may only be slow, and a display's watchdog resets a GPU after some seconds"
          : "to clear the kernel takes Oclgrind and a CPU device that can run it";
  return Blame::unknown;
}

void settle_under_load(oracles::Context& context, Outcome& outcome) {
  if (outcome.stage < Stage::kernel) return;
  if (const std::string objection = objection_in(outcome); !objection.empty()) {
    outcome.blame = Blame::kernel;
    outcome.hint = objection;
  } else if (met_a_limit(outcome)) {
    outcome.blame.reset();
  } else if (outcome.verdict != Verdict::success && outcome.signal != "SIGKILL" &&
             (outcome.blame != Blame::kernel || outcome.stack_overflow)) {
    // OpenCL C has no recursion, so a kernel's need of stack is the driver's to meet or refuse.
    const bool has_run = outcome.stage >= Stage::launch && !is_guarded(context.test());
    outcome.blame = has_run ? blame_under_load(context, outcome) : Blame::driver;
  }
}

}  // namespace

void settle_blame(oracles::Context& context, Outcome& outcome) {
  if (context.test().launch.load) return settle_under_load(context, outcome);
  const bool has_run = outcome.stage >= Stage::launch && !is_guarded(context.test());
  if (has_run && outcome.blame && outcome.blame != Blame::kernel && outcome.signal != "SIGKILL") {
    outcome.blame = blame_for_launch(context, outcome);
  }
}

bool met_a_limit(const Outcome& outcome) {
  if (outcome.verdict == Verdict::success) return contains(outcome.hint, " was not run: ");
  if (outcome.reason != Reason::api) return outcome.reason == Reason::memory;
  const auto says = [&](const char* part) { return contains(outcome.message, part); };
  // From a call that waits, this is how drivers report a kernel's fault.
  if (says("CL_OUT_OF_RESOURCES")) return !says("clFinish") && !says("clWaitForEvents");
  return says("_ALLOCATION_FAILURE") || says("CL_OUT_OF_HOST_MEMORY") || says("CL_INVALID_WORK_") ||
         says("CL_INVALID_GLOBAL_WORK_SIZE") || says("CL_INVALID_BUFFER_SIZE") ||
         says("CL_INVALID_QUEUE_PROPERTIES");
}

}  // namespace clstress
