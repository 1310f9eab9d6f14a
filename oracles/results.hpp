// What the wrong-result oracles share: the right result of a launch, and how a run differs from it.
#pragma once

#include <optional>

#include "oracles/context.hpp"
#include "reference/evaluate.hpp"

namespace clstress::oracles {

struct Expectation {
  LaunchPlan plan;
  Evaluation evaluation;

  bool was_run(const Outcome& outcome) const;
  // Null when all is as expected, and when the kernel was not run.
  const ExpectedScalar* first_wrong(const Outcome& outcome) const;
  bool is_met_by(const Outcome& outcome) const {
    return was_run(outcome) && first_wrong(outcome) == nullptr;
  }
  Mismatch mismatch_at(const ExpectedScalar& scalar, const Outcome& outcome) const;
};

Expectation expectation_of(const Program& program, const KernelSignature& kernel,
                           const Launch& launch);
const Node* definition_of(const Program& program, const std::string& kernel);

// The case with -cl-opt-disable added or taken away, and the words for that.
std::pair<TestCase, std::string> other_optimisation(const TestCase& test);
// Makes the outcome a wrong-code finding. `optimisation_matters` when other_optimisation() is
// right.
void set_wrong_code(Outcome& outcome, const TestCase& test, Mismatch mismatch,
                    bool optimisation_matters);
// "out holds 0x3 at byte 8, where 0x2 is right"
std::string mismatch_text(const Mismatch& mismatch);

// A kernel that only copies: it has no operator, branch, loop or helper.
bool is_echo(const Node& kernel);

// Each takes a launch that has twice given the same wrong result.
void judge_echo(Context& context, const Expectation& expected, Outcome& outcome);
void judge_code(Context& context, const Expectation& expected, Outcome& outcome);
// For a kernel that the evaluator does not know, and the user vouches for.
void judge_by_vote(Context& context, const LaunchPlan& plan, Outcome& outcome);

}  // namespace clstress::oracles
