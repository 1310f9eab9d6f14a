#include "stress/point_runner.hpp"

#include <poll.h>

#include <cmath>

#include "core/interrupt.hpp"
#include "core/launch_plan.hpp"
#include "core/log.hpp"
#include "core/units.hpp"
#include "oracles/launch_blame.hpp"
#include "signatures/title.hpp"

namespace clstress {
namespace {

Cause cause_of(SweepAxis axis, const Outcome& outcome) {
  if (outcome.kind) return Cause::driver;
  if (outcome.blame) return outcome.blame == Blame::kernel ? Cause::kernel : Cause::unknown;
  // The source differs from one that builds only by the added array.
  const bool has_extra_array = axis == SweepAxis::private_ || axis == SweepAxis::local;
  if (met_a_limit(outcome) || (has_extra_array && outcome.reason == Reason::diagnostic)) {
    return Cause::limit;
  }
  return outcome.verdict == Verdict::success ? Cause::none : Cause::unknown;
}

std::string message_for(Cause cause, const Outcome& outcome) {
  if (cause == Cause::kernel) {
    if (is_runaway(outcome)) return "it runs for longer than --timeout";
    return "it runs out of bounds" + (outcome.hint.empty() ? "" : " (" + outcome.hint + ")");
  }
  if (outcome.verdict == Verdict::success) return outcome.hint;
  if (outcome.reason == Reason::memory) return "the worker passed --memory";
  const std::string what = outcome.verdict == Verdict::error ? outcome.message : title_of(outcome);
  return outcome.hint.empty() ? what : what + "; " + outcome.hint;
}

}  // namespace

PointRunner::PointRunner(Classifier& classifier, const Conditions& conditions,
                         const SweepListener& listener, unsigned most_resets)
    : classifier_(classifier),
      conditions_(conditions),
      listener_(listener),
      most_resets_(most_resets) {}

// A driver may keep a copy of each buffer, and needs room of its own.
std::string PointRunner::memory_obstacle(const TestCase& test) {
  const std::shared_ptr<const Program> program =
      classifier_.parser().parse(test, conditions_.folder);
  for (const KernelSignature& kernel : program->kernels) {
    const std::uint64_t bytes = plan_launch(kernel, test.launch).buffer_bytes();
    if (bytes > conditions_.limits.memory / 3) {
      return fmt::format("{} of buffers is more than a third of --memory", size_text(bytes));
    }
  }
  return "";
}

PointResult PointRunner::measure(SweepAxis axis, const AxisPoint& setting, unsigned runs,
                                 unsigned enough) {
  PointResult measured{{.target = classifier_.target().name,
                        .began = began_,
                        .axis = axis,
                        .value = setting.value,
                        .label = setting.label,
                        .message = memory_obstacle(setting.test)},
                       setting.test};
  SweepPoint& point = measured.point;
  if (!point.message.empty()) point.cause = Cause::limit;
  listener_.before_running(setting.test);
  while (point.cause != Cause::limit && point.runs < runs && point.failed < enough &&
         !is_out_of_resets()) {
    const Outcome outcome = classifier_.classify(setting.test, conditions_);
    const Cause cause = cause_of(axis, outcome);
    if (cause > point.cause || point.runs == 0) {
      point.cause = cause;
      point.message = cause == Cause::none ? "" : message_for(cause, outcome);
      point.signature = outcome.signature;
      measured.outcome = outcome;
    }
    if (cause == Cause::limit) break;
    ++point.runs;
    if (cause == Cause::none) continue;
    ++point.failed;
    if (classifier_.target().kind != TargetKind::cpu && outcome.stage >= Stage::launch)
      await_recovery();
    if (cause == Cause::kernel || is_runaway(outcome)) break;
  }
  return measured;
}

// The pause grows with each reset, and doubles while the device does not respond.
void PointRunner::await_recovery() {
  constexpr int most_tries = 5;
  const TestCase trivial{.source = "kernel void k(global int* p) { p[get_global_id(0)] = 1; }\n"};
  ++resets_;
  for (int tries = 0; tries < most_tries; ++tries) {
    const double pause = std::ldexp(0.25 * resets_, tries);
    log::info("{} may have been reset; waiting {}", classifier_.target().name,
              duration_text(pause));
    poll(nullptr, 0,
         static_cast<int>(1000 * std::clamp(conditions_.deadline - steady_now(), 0.0, pause)));
    throw_if_interrupted();
    try {
      if (classifier_.classify_fresh(trivial, conditions_).verdict == Verdict::success) return;
    } catch (const Error& error) {
      log::debug("{}", error.what());
    }
  }
  throw Error("{} has not come back after a failed launch; reset the device or reboot",
              classifier_.target().name);
}

}  // namespace clstress
