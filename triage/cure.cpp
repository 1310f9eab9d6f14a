#include "triage/cure.hpp"

#include "core/text.hpp"
#include "triage/workaround.hpp"
#include "triage/workarounds/proposals.hpp"

namespace clstress {
namespace {

// A finding stores the edited kernel, so the kind is that of the proposal which gives it again.
// Empty if none does, as for an edit that only an earlier release made.
std::string kind_of_workaround(const Finding& finding, Parser& parser) {
  if (!finding.workaround) return "";
  const std::shared_ptr<const Program> program = parser.parse(finding.repro);
  for (const Proposal& proposal : propose_workarounds(finding.repro, *program, finding.outcome)) {
    const std::optional<TestCase> variant = apply_proposal(finding.repro, proposal);
    if (variant && variant->source == finding.workaround->source &&
        variant->options == finding.workaround->options) {
      return proposal.kind;
    }
  }
  return "";
}

Cure try_edits(const std::string& kind, const Finding& finding, VariantRunner& runner,
               Parser& parser) {
  constexpr int most_places = 3;
  const std::shared_ptr<const Program> program = parser.parse(finding.repro);
  int runs = 0;
  for (const Proposal& proposal : propose_workarounds(finding.repro, *program, finding.outcome)) {
    if (proposal.kind != kind || runs == most_places) continue;
    runner.throw_if_late();
    const std::optional<Depth> depth = safe_depth(finding, proposal.meaning);
    const std::optional<TestCase> variant = apply_proposal(finding.repro, proposal);
    if (!depth || !variant || !is_valid_variant(*variant, *program, parser)) continue;
    if (runner.works(*variant, *depth)) return Cure::cures;
    ++runs;
  }
  return runs > 0 ? Cure::does_not_cure : Cure::untried;
}

}  // namespace

Cure try_workaround(const Finding& explained, const Finding& other, Classifier& classifier,
                    double deadline) {
  VariantRunner runner(other, classifier, deadline);
  if (!runner.is_conclusive()) return Cure::untried;
  Parser& parser = classifier.parser();
  const std::string kind = kind_of_workaround(explained, parser);
  return kind.empty() ? Cure::untried : try_edits(kind, other, runner, parser);
}

}  // namespace clstress
