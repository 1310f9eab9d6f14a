// A kernel with one right result computes another. The evaluator's word is never enough: some real
// compiler must give the result that it expects.
#include "language/edits.hpp"
#include "oracles/results.hpp"

namespace clstress::oracles {
namespace {

// An equivalent program, for this launch.
std::optional<TestCase> without_dead_code(const TestCase& test, const Evaluation& evaluation,
                                          Parser& parser) {
  std::vector<Edit> edits;
  for (const Node* block : evaluation.unreached) {
    if (block->editable && !block->children.empty()) edits.push_back({block->range, "{}"});
  }
  if (edits.empty()) return std::nullopt;
  TestCase pruned = test;
  pruned.source = apply_edits(test.source, std::move(edits)).value_or(test.source);
  return parser.check(pruned).conforms() ? std::optional(pruned) : std::nullopt;
}

}  // namespace

void judge_code(Context& context, const Expectation& expected, Outcome& outcome) {
  const TestCase& test = context.test();
  Mismatch mismatch = expected.mismatch_at(*expected.first_wrong(outcome), outcome);
  const auto [other, how] = other_optimisation(test);
  const bool optimisation_matters = expected.is_met_by(context.run(context.job_for(other)));
  if (optimisation_matters) mismatch.witnesses.push_back(how);
  if (const auto pruned = without_dead_code(test, expected.evaluation, context.parser);
      pruned && expected.is_met_by(context.run(context.job_for(*pruned)))) {
    mismatch.witnesses.emplace_back("without the code that never runs");
  }

  std::size_t dissenters = 0;
  for (Peer* peer : context.peers()) {
    const std::optional<Outcome> said = peer->run(context.job);
    if (!said || !expected.was_run(*said)) continue;
    if (expected.is_met_by(*said)) {
      mismatch.witnesses.push_back("on " + peer->target().name);
    } else if (expected.mismatch_at(*expected.first_wrong(outcome), *said).actual ==
               mismatch.actual) {
      ++dissenters;
    }
  }
  if (mismatch.witnesses.empty() || dissenters > mismatch.witnesses.size()) return;
  set_wrong_code(outcome, test, std::move(mismatch), optimisation_matters);
}

}  // namespace clstress::oracles
