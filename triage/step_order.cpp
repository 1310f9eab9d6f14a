#include "triage/step_order.hpp"

namespace clstress {
namespace {

bool is_slow(const Finding& finding) { return runs_to_the_limit(finding.kind, finding.signature); }

}  // namespace

TriagePipeline::TriagePipeline(ShardState& state, TimeBudget& budget, SuspectQueue& queue,
                               const TriageSettings& settings, const Conditions& conditions)
    : state_(state),
      budget_(budget),
      queue_(queue),
      settings_(settings),
      conditions_(conditions),
      steps_(state, queue, settings, conditions) {}

bool TriagePipeline::run_next(bool is_idle) {
  const std::optional<Step> step = next_step(is_idle);
  if (!step) return false;
  const Timer timer(budget_.seconds(step->activity));
  std::optional<Timer> repeat_timer;
  if (step->is_repeat) repeat_timer.emplace(budget_.repeat_seconds());
  state_.announce(step->activity);
  step->run();
  return true;
}

bool TriagePipeline::is_repeat(const Finding& finding) {
  return !finding.reduced && probable_cause(state_, finding.signature) != nullptr;
}

// A wrong result's quick slice comes before any long slice. After that, wrong results stay ahead of
// the crashes that have had as many long slices.
std::vector<const IndexedFinding*> TriagePipeline::findings_by_urgency() {
  std::vector<const IndexedFinding*> findings = state_.findings();
  std::erase_if(findings, [&](const IndexedFinding* indexed) {
    return steps_.is_abandoned(indexed->finding.id);
  });
  std::ranges::sort(findings, {}, [&](const IndexedFinding* indexed) {
    const Finding& finding = indexed->finding;
    const bool is_wrong = finding.kind == FindingKind::wrong_result;
    return std::make_tuple(is_slow(finding), finding.reduced, is_repeat(finding),
                           indexed->reductions + (is_wrong ? 0 : 1), !is_wrong,
                           is_inaccuracy(finding), !finding.valid, finding.repro.source.size());
  });
  return findings;
}

std::optional<TriagePipeline::Step> TriagePipeline::next_step(bool is_idle) {
  if (!has_marks_) {
    return Step{"confirming", [this] {
                  has_marks_ = true;
                  apply_marks(state_, settings_.known, conditions_.deadline);
                }};
  }
  const Allowance allowed = budget_.allowance(is_idle, conditions_.limits.timeout);
  const std::vector<const IndexedFinding*> findings = findings_by_urgency();
  // Large wrong results are taken one at a time, since the next often has the same cause as the
  // last, which shows only when that is reduced.
  const bool holds_large_results =
      !settings_.has_input_files && std::ranges::any_of(findings, [&](const IndexedFinding* one) {
        const Finding& finding = one->finding;
        return is_large_wrong_result(finding.signature) && !finding.reduced &&
               one->reductions < 3 && finding.mark == Mark::none && !finding.needs_warm_worker &&
               (!is_repeat(finding) || allowed.repeats) && state_.owns(finding.id);
      });
  if (auto step = next_confirmation({.wrong_results = allowed.wrong_results}, holds_large_results))
    return step;
  for (const IndexedFinding* indexed : findings) {
    if (is_slow(indexed->finding)) {
      if (auto step = next_confirmation(allowed, holds_large_results)) return step;
    }
    auto step = next_step_for(*indexed, allowed);
    if (step && state_.owns(indexed->finding.id)) return step;
  }
  return next_confirmation(allowed, holds_large_results);
}

std::optional<TriagePipeline::Step> TriagePipeline::next_confirmation(const Allowance& allowed,
                                                                      bool holds_large_results) {
  for (const Suspected& suspect : queue_.waiting()) {
    const Signature& signature = suspect.signature;
    const bool is_hang = runs_to_the_limit(suspect.kind, signature);
    const bool repeats = !settings_.has_input_files && probable_cause(state_, signature) != nullptr;
    const bool is_large = !settings_.has_input_files && is_large_wrong_result(signature);
    const bool waits = steps_.is_abandoned(suspect.id) ||
                       (is_hang && !allowed.hangs && !queue_.observation_of(suspect).fresh) ||
                       (repeats && !allowed.repeats) ||
                       (is_large && (holds_large_results || !allowed.wrong_results));
    // The step is only bookkeeping when its signature has a finding by now.
    if (waits && (steps_.is_abandoned(suspect.id) || suspect.kind != FindingKind::wrong_result ||
                  state_.finding_with(signature) == nullptr)) {
      continue;
    }
    return Step{is_hang ? "hangs" : "confirming",
                [this, suspect] { steps_.confirm_suspect(suspect); }, repeats};
  }
  return std::nullopt;
}

std::optional<TriagePipeline::Step> TriagePipeline::next_step_for(const IndexedFinding& indexed,
                                                                  const Allowance& allowed) {
  const Finding& finding = indexed.finding;
  const auto activity = [&](const char* usual) { return is_slow(finding) ? "hangs" : usual; };
  if (is_slow(finding) && !allowed.hangs) return std::nullopt;
  if (!indexed.builds.contains(state_.target().build_id)) {
    return Step{activity("confirming"), [this, finding] { steps_.learn_signature(finding); }};
  }
  if (finding.mark != Mark::none) return std::nullopt;
  if (settings_.baseline && indexed.baseline != settings_.baseline->build_id) {
    return Step{activity("confirming"), [this, finding] { steps_.compare_with_baseline(finding); }};
  }
  if (!settings_.reduce || finding.needs_warm_worker || finding.explained) return std::nullopt;

  const bool repeats = is_repeat(finding);
  const bool is_open_result = finding.kind == FindingKind::wrong_result && !finding.reduced;
  const bool has_time = repeats          ? allowed.repeats
                        : is_open_result ? allowed.wrong_results
                                         : allowed.ordinary || is_slow(finding);
  if (!has_time) return std::nullopt;
  if (finding.reduced) {
    return Step{activity("explaining"), [this, indexed] { steps_.explain_finding(indexed); }};
  }
  return Step{activity("reducing"), [this, indexed] { steps_.reduce_finding(indexed); }, repeats};
}

}  // namespace clstress
