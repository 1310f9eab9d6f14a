// On the route `spirv`, a failure is the driver's only if the module that it got is one that it
// claims to take, and is itself free of the fault. A producer can miscompile too.
#include <algorithm>

#include "core/spirv.hpp"
#include "core/target_settings.hpp"
#include "language/guard.hpp"
#include "oracles/results.hpp"
#include "watchdog/spirv.hpp"

namespace clstress::oracles {
namespace {

// The module is launched with the source's signatures, so that it gets the same arguments.
std::string doubt_about_module(Context& context, Outcome outcome, const std::string& module) {
  outcome.blame.reset();  // A run that has been blamed counts as having no results.
  TestCase translated = context.test();
  translated.source = module;
  for (const Execution& execution :
       reference::execute(translated, context.job.kernels, context.parser)) {
    if (outcome.mismatch && execution.plan.kernel != outcome.mismatch->kernel) continue;
    if (execution.status != Execution::Status::defined) {
      return "the producer's module could not be checked: " + execution.obstacle;
    }
    if (!outcome.mismatch && !is_proved(execution)) return "the launch is too large to check";
    if (outcome.mismatch && differences(execution, outcome).empty()) {
      return "the module that the producer made allows this result";
    }
  }
  return "";
}

}  // namespace

void withdraw_unless_drivers_fault(Context& context, Outcome& outcome) {
  const TestCase& test = context.test();
  if (!outcome.kind || test.route != Route::spirv) return;
  Job job = context.job;
  job.test = with_options_of(context.target(), test);
  const Translation translation = translate_to_spirv(context.target(), job);
  const bool has_run_wrong = outcome.kind == FindingKind::wrong_result || outcome.in_kernel;
  std::string doubt = translation.message;
  if (doubt.empty() && has_run_wrong && !is_spirv(test.source) && !is_guarded(test)) {
    doubt = doubt_about_module(context, outcome, translation.spirv);
  }
  if (doubt.empty()) return;
  outcome.kind.reset();
  if (outcome.verdict != Verdict::success) {
    outcome.blame = Blame::unknown;
    outcome.hint = doubt;
    return;
  }
  outcome.blame.reset();
  outcome.signature = {};
  outcome.compared = false;
  outcome.not_compared =
      fmt::format("{}, so this proves nothing: {}", doubt, std::exchange(outcome.message, ""));
}

}  // namespace clstress::oracles
