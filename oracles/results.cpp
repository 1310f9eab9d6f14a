#include "oracles/results.hpp"

#include <algorithm>
#include <cstring>

#include "core/text.hpp"
#include "core/words.hpp"
#include "language/portability.hpp"
#include "language/queries.hpp"

namespace clstress::oracles {
namespace {

std::optional<std::uint64_t> bits_found(const LaunchPlan& plan, const ExpectedScalar& scalar,
                                        const Outcome& outcome) {
  const auto buffer =
      outcome.buffers.find(plan.kernel + "." + plan.arguments[scalar.buffer].argument.name);
  if (buffer == outcome.buffers.end() || scalar.offset + scalar.bytes > buffer->second.size())
    return std::nullopt;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &buffer->second[scalar.offset], scalar.bytes);
  return bits;
}

// A result that changes from run to run proves too little to report.
bool repeats(Context& context, const Expectation& expected, const Outcome& outcome) {
  const Outcome again = context.run(context.job);
  return expected.first_wrong(again) != nullptr &&
         (expected.first_wrong(again) == expected.first_wrong(outcome));
}

// One for each kernel. Returns what stands in the way, if anything: one kernel's stray store can
// spoil another's result.
std::string gather_expectations(Context& context, std::vector<Expectation>& expectations) {
  using Status = Evaluation::Status;
  const TestCase& test = context.test();
  const Program& program = context.program();
  const bool is_vouched = test.assume_defined || context.conditions.assume_defined;
  const bool is_provable =
      program.diagnosis.conforms() && is_portable(test, context.target().dialect);
  if (!program.diagnosis.valid()) return "the case is not valid";
  if (!is_provable && !is_vouched) return "the case is not portable";
  for (const KernelSignature& kernel : program.kernels) {
    expectations.push_back(is_provable
                               ? expectation_of(program, kernel, test.launch)
                               : Expectation{plan_launch(kernel, test.launch), {Status::unknown}});
    const Evaluation& evaluation = expectations.back().evaluation;
    if (evaluation.status == Status::undefined ||
        (evaluation.status == Status::unknown && !is_vouched)) {
      return fmt::format("'{}' has {}", kernel.name, evaluation.obstacle);
    }
  }
  return "";
}

}  // namespace

bool Expectation::was_run(const Outcome& outcome) const {
  return outcome.verdict == Verdict::success && !outcome.blame && !evaluation.scalars.empty() &&
         bits_found(plan, evaluation.scalars.front(), outcome);
}

const ExpectedScalar* Expectation::first_wrong(const Outcome& outcome) const {
  if (!was_run(outcome)) return nullptr;
  const auto wrong = std::ranges::find_if(evaluation.scalars, [&](const ExpectedScalar& scalar) {
    return bits_found(plan, scalar, outcome).value_or(scalar.bits) != scalar.bits;
  });
  return wrong == evaluation.scalars.end() ? nullptr : &*wrong;
}

Mismatch Expectation::mismatch_at(const ExpectedScalar& scalar, const Outcome& outcome) const {
  return {.kernel = plan.kernel,
          .buffer = plan.arguments[scalar.buffer].argument.name,
          .offset = scalar.offset,
          .bytes = scalar.bytes,
          .expected = scalar.bits,
          .actual = bits_found(plan, scalar, outcome).value_or(0)};
}

Expectation expectation_of(const Program& program, const KernelSignature& kernel,
                           const Launch& launch) {
  Expectation expected{plan_launch(kernel, launch)};
  expected.evaluation = evaluate(program, expected.plan);
  return expected;
}

const Node* definition_of(const Program& program, const std::string& kernel) {
  for (const Node* node : program.unit().children) {
    if (node->is_kernel && node->name == kernel && body_of(*node) != nullptr) return node;
  }
  return nullptr;
}

std::pair<TestCase, std::string> other_optimisation(const TestCase& test) {
  const std::string option = "-cl-opt-disable";
  std::vector<std::string> words = split_words(test.options);
  const bool had_it = std::erase(words, option) != 0;
  if (!had_it) words.push_back(option);
  TestCase other = test;
  other.options = option_line(words);
  return {other, (had_it ? "without " : "with ") + option};
}

std::string mismatch_text(const Mismatch& mismatch) {
  return fmt::format("kernel '{}' leaves {:#x} at byte {} of '{}', where {:#x} is right",
                     mismatch.kernel, mismatch.actual, mismatch.offset, mismatch.buffer,
                     mismatch.expected);
}

void set_wrong_code(Outcome& outcome, const TestCase& test, Mismatch mismatch,
                    bool optimisation_matters) {
  const char* when = !optimisation_matters                       ? "with and without optimisation"
                     : contains(test.options, "-cl-opt-disable") ? "only without optimisation"
                                                                 : "only with optimisation";
  set_finding(outcome, FindingKind::wrong_result, Failure::wrong_code, when);
  outcome.message = mismatch_text(mismatch);
  outcome.mismatch = std::move(mismatch);
}

std::string obstacle_to_comparing(Context& context) {
  std::vector<Expectation> unused;
  return gather_expectations(context, unused);
}

// The evaluator takes only arguments whose size the specification fixes.
void judge_refused_argument(Context& context, Outcome& outcome) {
  if (!outcome.message.starts_with("clSetKernelArg returned CL_INVALID_ARG_SIZE")) return;
  std::vector<Expectation> expectations;
  const auto is_known = [](const Expectation& one) {
    return one.evaluation.status == Evaluation::Status::defined;
  };
  if (!gather_expectations(context, expectations).empty() ||
      !std::ranges::all_of(expectations, is_known))
    return;
  int balance = 0;
  for (Peer* peer : context.peers()) {
    const std::optional<Outcome> said = peer->run(context.job);
    if (said && said->verdict == Verdict::success) --balance;
    if (said && said->message == outcome.message) ++balance;
  }
  if (balance <= 0)
    set_finding(outcome, FindingKind::wrong_result, Failure::wrong_argument,
                "an argument of the right size is refused");
}

void judge_results(Context& context, Outcome& outcome) {
  const Program& program = context.program();
  std::vector<Expectation> expectations;
  if (const std::string obstacle = gather_expectations(context, expectations); !obstacle.empty()) {
    outcome.hint = "results were not compared: " + obstacle;
    return;
  }
  std::string doubt;
  for (const Expectation& expected : expectations) {
    const bool is_known = expected.evaluation.status == Evaluation::Status::defined;
    const bool echoes = is_known && is_echo(*definition_of(program, expected.plan.kernel));
    const ExpectedScalar* wrong = expected.first_wrong(outcome);
    if (echoes && wrong != nullptr && wrong->origin) {
      if (context.uses(Oracle::argument_echo) && repeats(context, expected, outcome))
        judge_echo(context, expected, outcome);
    } else if (context.uses(Oracle::wrong_code)) {
      if (!is_known) judge_by_vote(context, expected.plan, outcome);
      if (wrong != nullptr && repeats(context, expected, outcome))
        judge_code(context, expected, outcome);
    }
    if (outcome.kind) return;
    if (wrong != nullptr) doubt = mismatch_text(expected.mismatch_at(*wrong, outcome));
  }
  if (!doubt.empty()) outcome.hint = "no other run confirmed this: " + doubt;
}

}  // namespace clstress::oracles
