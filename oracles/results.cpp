// Compares each kernel's results with the expected ones, and hands what differs to an oracle.
#include "oracles/results.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "language/portability.hpp"
#include "language/queries.hpp"

namespace clstress::oracles {
namespace {

bool has_users_values(const LaunchPlan& plan) {
  return std::ranges::any_of(plan.arguments,
                             [](const ArgumentPlan& one) { return !one.expected.empty(); });
}

// Giving expected values also asserts that the launch is defined.
bool is_assumed_defined(const Context& context, const LaunchPlan& plan) {
  return context.test().assume_defined || context.conditions.assume_defined ||
         has_users_values(plan);
}

// Those that a second launch, of that kernel alone, gets wrong too. A result that changes from run
// to run proves too little to report.
std::vector<Difference> repeated(Context& context, const Execution& expected, const TestCase& test,
                                 std::vector<Difference> wrong) {
  Job job = context.job_for_kernel(expected.plan.kernel);
  job.test = test;
  const std::vector<Difference> again = differences(expected, context.run(job));
  std::erase_if(wrong, [&](const Difference& first) {
    return std::ranges::none_of(again, std::bind_front(&Difference::has_place_of, first));
  });
  return wrong;
}

// The executor has tried only some of the local sizes, and another may rightly give other results.
bool is_wrong_at_a_tried_size(Context& context, const Execution& expected,
                              const std::vector<Difference>& wrong) {
  return expected.local_sizes.empty() ||
         std::any_of(expected.local_sizes.rbegin(), expected.local_sizes.rend(),
                     [&](const std::vector<std::uint64_t>& local) {
                       TestCase sized = context.test();
                       sized.launch.local = local;
                       return !repeated(context, expected, sized, wrong).empty();
                     });
}

// Returns why the differences are not a finding; empty when they are one.
std::string judge_differences(Context& context, const Execution& expected,
                              std::vector<Difference> wrong, bool is_from_side_file,
                              Outcome& outcome) {
  if (!context.watchdog.executes_kernels(context.job.deadline)) {
    return executes_nothing;
  }
  outcome.mismatch = wrong.front().mismatch;
  outcome.mismatch->assumed = is_from_side_file;
  const std::string what = mismatch_text(*outcome.mismatch);
  if (!is_from_side_file) {
    const std::string doubt = doubt_about_source(context, [&](const TestCase& flattened) {
      return !repeated(context, expected, flattened, wrong).empty();
    });
    if (!doubt.empty()) return fmt::format("{}, so this proves nothing: {}", doubt, what);
  }
  // A reduced case is confirmed afterwards.
  if (!context.is_reducing()) wrong = repeated(context, expected, context.test(), std::move(wrong));
  if (wrong.empty()) return "a second run did not repeat this: " + what;
  if (!is_wrong_at_a_tried_size(context, expected, wrong)) {
    return "this may depend on the local size that the driver chose: " + what;
  }
  for (const Difference& one : wrong) outcome.wrong_lines.push_back(one.mismatch.line);

  const Node* kernel = definition_of(context.program(), expected.plan.kernel);
  const ExpectedValue* value = wrong.front().value;
  if (kernel != nullptr && is_echo(*kernel) && value != nullptr && value->origin) {
    if (context.uses(Oracle::argument_echo)) judge_echo(context, expected, wrong.front(), outcome);
  } else if (context.uses(Oracle::wrong_code)) {
    judge_code(context, expected, wrong, is_from_side_file, outcome);
  }
  return outcome.kind ? "" : "no other run confirmed this: " + what;
}

bool fixes(const Execution& expected, const ExpectedValue& users) {
  return std::ranges::any_of(expected.values, [&](const ExpectedValue& value) {
    return value.argument == users.argument && value.offset == users.offset;
  });
}

// Where the executor has found the device's value right, the side file is at fault.
std::string judge_users_values(Context& context, const Execution& expected, Outcome& outcome) {
  const Execution users = expected_by_user(expected.plan);
  std::vector<Difference> wrong = differences(users, outcome);
  if (wrong.empty()) return "";
  if (!fixes(expected, *wrong.front().value)) {
    return judge_differences(context, users, std::move(wrong), true, outcome);
  }
  outcome.mismatch = wrong.front().mismatch;
  outcome.mismatch->assumed = true;
  outcome.hint = fmt::format(
      "by the side file's \"expect\", {}; but the specification allows the device's value",
      mismatch_text(*outcome.mismatch));
  return "";
}

// Returns why nothing can be said of the kernel's results; empty when they are right or a finding.
std::string judge_kernel(Context& context, const Execution& expected, Outcome& outcome) {
  if (std::string obstacle = obstacle_to_judging(context, expected); !obstacle.empty()) {
    return obstacle;
  }
  if (!has_results(expected, outcome)) return "it was not run";
  // Memory that the kernel leaves alone is checked even if nothing that it stores is fixed.
  if (std::vector<Difference> wrong = differences(expected, outcome); !wrong.empty()) {
    return judge_differences(context, expected, std::move(wrong), false, outcome);
  }
  const auto is_zero = [](const ExpectedValue& value) { return value.value.bits == 0; };
  if (!context.is_reducing() && std::ranges::all_of(expected.values, is_zero) &&
      !context.watchdog.executes_kernels(context.job.deadline)) {
    return executes_nothing;
  }
  if (!context.uses(Oracle::wrong_code) || !is_assumed_defined(context, expected.plan)) {
    return expected.obstacle;
  }
  if (has_users_values(expected.plan) && context.is_original()) {
    return judge_users_values(context, expected, outcome);
  }
  return is_comparable(expected) ? "" : judge_by_vote(context, expected.plan, outcome);
}

}  // namespace

const Node* definition_of(const Program& program, const std::string& kernel) {
  for (const Node* node : program.unit().children) {
    if (node->is_kernel && node->name == kernel && body_of(*node) != nullptr) return node;
  }
  return nullptr;
}

std::string doubt_about_source(Context& context,
                               const std::function<bool(const TestCase&)>& still_fails) {
  const Dialect& dialect = context.target().dialect;
  if (const Diagnostic* breach = context.program().diagnosis.most_severe(Severity::extension)) {
    return "the specification does not define the kernel (" + breach->located() + ")";
  }
  if (has_portable_meaning(context.test(), dialect)) return "";
  const Flattened flat = context.parser.flatten(context.test(), context.job.folder);
  if (flat.diagnosis.compiles() && has_portable_meaning(flat.test, dialect) &&
      still_fails(flat.test)) {
    return "";
  }
  return "the case has an option, a macro or an attribute whose meaning is left to the vendor";
}

std::string obstacle_to_judging(Context& context, const Execution& expected) {
  const bool is_judged =
      expected.status == Execution::Status::defined ||
      (expected.status == Execution::Status::unknown && is_assumed_defined(context, expected.plan));
  return is_judged ? "" : expected.obstacle;
}

// The executor takes only arguments whose size the specification fixes.
void judge_refused_argument(Context& context, Outcome& outcome) {
  if (!outcome.message.starts_with("clSetKernelArg returned CL_INVALID_ARG_SIZE")) return;
  if (!context.program().diagnosis.conforms() ||
      !is_portable(context.test(), context.target().dialect) ||
      !std::ranges::all_of(context.executions(), is_proved)) {
    return;
  }
  int balance = 0;
  for (Witness* peer : context.peers()) {
    const std::optional<Outcome> said = peer->run(context.job);
    if (said && said->verdict == Verdict::success) --balance;
    if (said && said->message == outcome.message) ++balance;
  }
  if (balance > 0) return;
  set_finding(outcome, FindingKind::wrong_result, Failure::wrong_argument,
              "an argument of the right size is refused");
}

void judge_results(Context& context, Outcome& outcome) {
  bool has_compared = false;
  bool has_doubt = false;  // A wrong value that is not a finding.
  std::string reason;
  for (const Execution& expected : context.executions()) {
    const std::string& kernel = expected.plan.kernel;
    if (std::ranges::count(context.job.kernels, kernel, &KernelSignature::name) == 0) continue;
    const std::optional<Mismatch> earlier = std::exchange(outcome.mismatch, std::nullopt);
    std::string obstacle = judge_kernel(context, expected, outcome);
    if (outcome.kind) {
      outcome.compared = true;
      return;
    }
    const bool is_doubt = !obstacle.empty() && outcome.mismatch;
    if (earlier) outcome.mismatch = earlier;
    has_compared |= obstacle.empty();
    if (!obstacle.empty() && (reason.empty() || (is_doubt && !has_doubt))) {
      const bool needs_name = context.executions().size() > 1 && !is_doubt;
      reason = needs_name ? fmt::format("kernel '{}': {}", kernel, obstacle) : std::move(obstacle);
    }
    has_doubt |= is_doubt;
  }
  outcome.compared = has_compared && !has_doubt;
  if (!*outcome.compared) outcome.not_compared = reason;
}

}  // namespace clstress::oracles
