// A launch gives a result that the specification does not allow. The executor alone is not enough:
// a real compiler must agree with it, unless the kernel is one call of a built-in.
#include <algorithm>

#include "core/text.hpp"
#include "language/builtin_properties.hpp"
#include "language/constructs.hpp"
#include "oracles/results.hpp"

namespace clstress::oracles {
namespace {

// What the other runs say of one line that the target gets wrong.
struct Votes {
  std::vector<std::string> witnesses;  // They get it right.
  std::size_t dissenters = 0;          // Other vendors' compilers that get it wrong too.
  bool has_independent_witness = false;

  bool is_unanimous() const { return !witnesses.empty() && dissenters == 0; }
  // Undefined behaviour that the executor missed would look like this: right without optimisation,
  // and wrong on every optimising compiler.
  bool confirms() const {
    return witnesses.size() > dissenters ||
           (has_independent_witness && witnesses.size() == dissenters);
  }
};

std::vector<Votes> votes_on(const Execution& expected, const std::vector<Difference>& wrong,
                            const std::vector<Opinion>& opinions) {
  std::vector<Votes> votes(wrong.size());
  for (const Opinion& opinion : opinions) {
    if (!has_results(expected, opinion.outcome)) continue;
    const std::vector<Difference> theirs = differences(expected, opinion.outcome);
    for (std::size_t i = 0; i < wrong.size(); ++i) {
      if (std::ranges::any_of(theirs, std::bind_front(&Difference::has_place_of, wrong[i]))) {
        votes[i].dissenters += opinion.is_independent ? 1 : 0;
      } else {
        votes[i].witnesses.push_back(opinion.label);
        votes[i].has_independent_witness |= opinion.is_independent;
      }
    }
  }
  return votes;
}

// The one built-in that a kernel with no control flow tests; empty for any other kernel.
std::string only_builtin(const Program& program) {
  std::vector<std::string> names = builtins_in(program);
  const auto is_query = [](const std::string& name) {
    const BuiltinProperties* builtin = find_builtin_properties(name);
    return builtin != nullptr && builtin->category == BuiltinCategory::work_item;
  };
  if (names.size() > 1) std::erase_if(names, is_query);
  return names.size() == 1 && is_straight_line(program) ? names.front() : "";
}

}  // namespace

void set_wrong_code(Context& context, Outcome& outcome, std::string symptom) {
  set_finding(outcome, FindingKind::wrong_result, Failure::wrong_code, std::move(symptom));
  outcome.signature.constructs = constructs_in(context.program());
}

void set_wrong_value(Context& context, Outcome& outcome, Mismatch mismatch,
                     bool optimisation_matters) {
  const bool is_optimised = !contains(context.test().options, "-cl-opt-disable");
  set_wrong_code(context, outcome,
                 mismatch.is_inaccuracy  ? "a matter of accuracy"
                 : !optimisation_matters ? "with and without optimisation"
                 : is_optimised          ? "only with optimisation"
                                         : "only without optimisation");
  outcome.message = mismatch_text(mismatch);
  outcome.mismatch = std::move(mismatch);
}

void judge_code(Context& context, const Execution& expected, const std::vector<Difference>& wrong,
                bool is_from_side_file, Outcome& outcome) {
  const std::vector<Opinion> opinions = second_opinions(
      context, context.job_for_kernel(expected.plan.kernel), expected.sampled,
      [&](const std::vector<Opinion>& so_far) {
        return std::ranges::any_of(votes_on(expected, wrong, so_far), &Votes::is_unanimous);
      });
  std::vector<Votes> votes = votes_on(expected, wrong, opinions);
  auto chosen = std::ranges::find_if(votes, &Votes::confirms);
  if (chosen == votes.end()) {
    chosen = votes.begin();
    const std::string builtin = only_builtin(context.program());
    if (chosen->dissenters != 0 || (!is_from_side_file && builtin.empty())) return;
    chosen->witnesses.push_back(is_from_side_file ? "by the side file's \"expect\""
                                                  : "by the specification of " + builtin);
  }
  Mismatch mismatch = wrong[static_cast<std::size_t>(chosen - votes.begin())].mismatch;
  mismatch.witnesses = chosen->witnesses;
  mismatch.assumed = is_from_side_file;
  set_wrong_value(context, outcome, std::move(mismatch),
                  chosen->witnesses.front() == opinions.front().label);
}

}  // namespace clstress::oracles
