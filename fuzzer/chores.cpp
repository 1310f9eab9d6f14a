#include "fuzzer/chores.hpp"

namespace clstress {

Chores::Allowance Chores::allowance(bool unhurried) {
  constexpr double head_start = 20;
  std::map<std::string, double>& time = station_.tally().time;
  const double fuzzing = time["building"] + time["mutating"];
  const double ordinary = time["confirming"] + time["reducing"] + time["explaining"];
  const double timeout = station_.plan.limits.timeout;
  const bool is_free = unhurried || station_.plan.is_ending();
  const bool fits = steady_now() + timeout < station_.plan.deadline;
  return {
      .ordinary = is_free || ordinary <= fuzzing * 0.7 + head_start,
      .for_hangs = fits && (is_free || time["hangs"] + timeout / 2 <= (fuzzing + ordinary) * 0.2)};
}

std::function<void()> Chores::next(bool unhurried) {
  if (!has_marks_) {
    return [this] {
      has_marks_ = true;
      Classifier classifier(station_.target);
      apply_marks(station_, classifier);
    };
  }
  const Allowance allowed = allowance(unhurried);
  if (auto chore = next_suspect({.ordinary = true})) return chore;

  std::vector<const IndexedFinding*> own;
  for (const IndexedFinding& indexed : station_.ledger.findings().all()) {
    const Finding& finding = indexed.finding;
    if (finding.target.name == station_.target.name && !casework_.is_abandoned(finding.id)) {
      own.push_back(&indexed);
    }
  }
  std::ranges::sort(own, {}, [&](const IndexedFinding* indexed) {
    const Finding& finding = indexed->finding;
    return std::make_tuple(takes_the_limit(finding), finding.reduced,
                           casework_.attempts_to_reduce(finding), !finding.valid,
                           finding.repro.source.size());
  });
  for (const IndexedFinding* indexed : own) {
    if (takes_the_limit(indexed->finding)) {
      if (auto chore = next_suspect(allowed)) return chore;
    }
    auto chore = next_for(*indexed, allowed);
    if (chore && station_.owns(indexed->finding.id)) return chore;
  }
  return next_suspect(allowed);
}

std::function<void()> Chores::next_suspect(const Allowance& allowed) {
  const TargetState& state = station_.state();
  for (const auto& [id, suspect] : state.suspects) {
    if (state.judged.contains(id) || casework_.is_abandoned(id)) continue;
    const auto sighting = station_.sightings.find(id);
    const bool is_own = sighting != station_.sightings.end();
    const bool is_dear = takes_the_limit(suspect) && !(is_own && sighting->second.fresh);
    if (is_dear && !allowed.for_hangs) continue;
    // The engine that saw it knows what came before it, so it is left to that one while it lives.
    const bool is_orphan = !station_.ledger.shards().at(state.suspected_by.at(id)).is_alive();
    if (is_own || (is_orphan && station_.owns(id)))
      return [this, copy = suspect] { casework_.judge(copy); };
  }
  return nullptr;
}

std::function<void()> Chores::next_for(const IndexedFinding& indexed, const Allowance& allowed) {
  const Plan& plan = station_.plan;
  const Finding& finding = indexed.finding;
  const bool has_time = takes_the_limit(finding) ? allowed.for_hangs : allowed.ordinary;
  const bool is_urgent = has_time || !takes_the_limit(finding);
  if (is_urgent && !indexed.builds.contains(station_.target.build_id)) {
    return [this, finding] { casework_.learn_signature(finding); };
  }
  if (finding.mark != Mark::none) return nullptr;
  if (is_urgent && plan.baseline && indexed.baseline != plan.baseline->build_id) {
    return [this, finding] { casework_.compare(finding); };
  }
  if (!has_time || !plan.reduce || finding.needs_warm_worker || finding.explained) return nullptr;
  return [this, finding, next = indexed.revision + 1] {
    finding.reduced ? casework_.account_for(finding, next) : casework_.shrink(finding, next);
  };
}

}  // namespace clstress
