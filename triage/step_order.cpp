#include "triage/step_order.hpp"

#include "triage/marks.hpp"

namespace clstress {
namespace {

bool is_slow(const Finding& finding) { return runs_to_the_limit(finding.kind, finding.signature); }

const char* activity_for(const Finding& finding, const char* usual) {
  return is_slow(finding) ? "hangs" : usual;
}

// A large wrong result that has a marked trigger in it may still have another cause.
bool has_uncertain_mark(const IndexedFinding& indexed) {
  return indexed.finding.kind == FindingKind::wrong_result && !indexed.finding.reduced &&
         indexed.features && !indexed.triggers.empty() &&
         std::ranges::none_of(indexed.triggers, [&](const Features& trigger) {
           return trigger.specific() == indexed.features->specific();
         });
}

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

bool TriagePipeline::is_repeat(const IndexedFinding& indexed) {
  const Finding& finding = indexed.finding;
  return !finding.reduced && probable_cause(state_, finding.signature, indexed.features) != nullptr;
}

// A wrong result's quick slice comes before any long slice. After that, wrong results stay ahead of
// the crashes that have had as many long slices.
std::vector<const IndexedFinding*> TriagePipeline::findings_by_urgency() {
  std::vector<const IndexedFinding*> findings = state_.findings();
  std::erase_if(findings, [&](const IndexedFinding* indexed) {
    return steps_.is_abandoned(indexed->record_id);
  });
  std::ranges::sort(findings, {}, [&](const IndexedFinding* indexed) {
    const Finding& finding = indexed->finding;
    const bool is_wrong = finding.kind == FindingKind::wrong_result;
    return std::make_tuple(is_slow(finding), finding.reduced, is_repeat(*indexed),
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
               (!is_repeat(*one) || allowed.repeats) && state_.owns(finding.id);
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
  if (auto step = next_confirmation(allowed, holds_large_results)) return step;
  return next_for_grouping(allowed);
}

bool TriagePipeline::must_wait(const Suspected& suspect, const Allowance& allowed,
                               bool holds_large_results) {
  if (steps_.is_abandoned(suspect.id)) return true;
  const auto [use, owner] = prospect_of(state_, suspect.evidence(), suspect.valid);
  // The step is then only bookkeeping.
  if (use == Use::none) return false;
  const bool is_sample = use == Use::sample || use == Use::spot_check;
  // One sample at a time, since each may explain the next.
  if (use == Use::not_yet_known ||
      (is_sample &&
       (!settings_.reduce ||
        std::ranges::any_of(state_.pending_samples(), [&](const IndexedFinding* sample) {
          return !steps_.is_abandoned(sample->record_id);
        })))) {
    return true;
  }
  const Signature& signature = suspect.signature;
  if (runs_to_the_limit(suspect.kind, signature) && !allowed.hangs &&
      !queue_.observation_of(suspect).fresh) {
    return true;
  }
  if (settings_.has_input_files) return false;
  const bool repeats = is_sample || probable_cause(state_, signature, suspect.features) != nullptr;
  return (repeats && !allowed.repeats) ||
         (is_large_wrong_result(signature) && (holds_large_results || !allowed.wrong_results));
}

std::optional<TriagePipeline::Step> TriagePipeline::next_confirmation(const Allowance& allowed,
                                                                      bool holds_large_results) {
  for (const Suspected& suspect : queue_.waiting()) {
    if (must_wait(suspect, allowed, holds_large_results)) continue;
    const bool repeats = !settings_.has_input_files &&
                         probable_cause(state_, suspect.signature, suspect.features) != nullptr;
    return Step{runs_to_the_limit(suspect.kind, suspect.signature) ? "hangs" : "confirming",
                [this, suspect] { steps_.confirm_suspect(suspect); }, repeats};
  }
  return std::nullopt;
}

std::optional<TriagePipeline::Step> TriagePipeline::next_reduction(const IndexedFinding& indexed,
                                                                   const Allowance& allowed) {
  const Finding& finding = indexed.finding;
  const bool repeats = indexed.is_sample || is_repeat(indexed);
  const bool has_time = is_slow(finding)                            ? allowed.hangs
                        : repeats                                   ? allowed.repeats
                        : finding.kind == FindingKind::wrong_result ? allowed.wrong_results
                                                                    : allowed.ordinary;
  if (!has_time || !settings_.reduce || finding.needs_warm_worker) return std::nullopt;
  return Step{activity_for(finding, "reducing"),
              [this, indexed] { steps_.reduce_finding(indexed); }, repeats};
}

std::optional<TriagePipeline::Step> TriagePipeline::next_step_for(const IndexedFinding& indexed,
                                                                  const Allowance& allowed) {
  const Finding& finding = indexed.finding;
  const char* confirming = activity_for(finding, "confirming");
  const char* explaining = activity_for(finding, "explaining");
  if (is_slow(finding) && !allowed.hangs) return std::nullopt;
  if (!indexed.builds.contains(state_.target().build_id))
    return Step{confirming, [this, finding] { steps_.learn_signature(finding); }};
  if (finding.mark != Mark::none)
    return has_uncertain_mark(indexed) ? next_reduction(indexed, allowed) : std::nullopt;
  if (settings_.baseline && indexed.baseline != settings_.baseline->build_id)
    return Step{confirming, [this, finding] { steps_.compare_with_baseline(finding); }};
  const bool is_reducible = settings_.reduce && !finding.needs_warm_worker;
  if (is_reducible && !finding.reduced) return next_reduction(indexed, allowed);

  if (!allowed.ordinary && !is_slow(finding)) return std::nullopt;
  if (is_reducible && !finding.diagnosed)
    return Step{explaining, [this, indexed] { steps_.diagnose_finding(indexed); }};
  if (const std::vector<const Target*> versions = steps_.untried_versions(indexed);
      !versions.empty())
    return Step{explaining, [this, finding, version = versions.front()] {
                  steps_.try_version(finding, *version);
                }};
  // A known bug takes no time from the search.
  if (is_reducible && !finding.explained && (finding.known_as.empty() || allowed.is_idle))
    return Step{explaining, [this, indexed] { steps_.explain_finding(indexed); }};
  return std::nullopt;
}

std::optional<TriagePipeline::Step> TriagePipeline::next_for_grouping(const Allowance& allowed) {
  const auto is_open = [&](const IndexedFinding& indexed) {
    return !steps_.is_abandoned(indexed.record_id) && state_.owns(indexed.record_id);
  };
  for (const IndexedFinding* sample : state_.pending_samples()) {
    if (auto step = next_reduction(*sample, allowed); step && is_open(*sample)) return step;
  }
  for (const CureQuestion& question : state_.index().cure_questions()) {
    const Finding& finding = question.other.finding;
    if (finding.target.name != state_.target().name || !is_open(question.other) ||
        !settings_.reduce || !(is_slow(finding) ? allowed.hangs : allowed.ordinary)) {
      continue;
    }
    return Step{activity_for(finding, "explaining"),
                [this, own = *question.with_workaround, other = question.other] {
                  steps_.try_cure(own, other);
                }};
  }
  return std::nullopt;
}

}  // namespace clstress
