#include "triage/suspect_queue.hpp"

#include <bit>

#include "core/tuning.hpp"

namespace clstress {

bool runs_to_the_limit(FindingKind kind, const Signature& signature) {
  return kind == FindingKind::hang || kind == FindingKind::slow_compile ||
         signature.failure == Failure::runaway;
}

const Finding* probable_cause(ShardState& state, const Signature& signature) {
  if (signature.failure != Failure::wrong_code) return nullptr;
  for (const IndexedFinding* indexed : state.findings()) {
    const Finding& known = indexed->finding;
    const std::vector<std::string>& needed = known.signature.constructs;
    // A result that is slightly off does not explain one that is far off.
    const bool is_comparable =
        !is_inaccuracy(known) || known.signature.message == signature.message;
    if (known.reduced && known.signature.failure == Failure::wrong_code && is_comparable &&
        !needed.empty() && std::ranges::includes(signature.constructs, needed)) {
      return &known;
    }
  }
  return nullptr;
}

bool is_large_wrong_result(const Signature& signature) {
  return signature.failure == Failure::wrong_code &&
         signature.constructs.size() > tuning.few_constructs;
}

bool SuspectQueue::report(FailingCase failure) {
  const Signature& own = failure.outcome.signature;
  const Finding* cause =
      failure.is_input || state_.knows(own) ? nullptr : probable_cause(state_, own);
  const Signature& counted = cause != nullptr ? cause->signature : own;
  const bool is_known = ++state_.shard().status.hits[counted] > 1 || state_.knows(counted);
  add(std::move(failure));
  return is_known;
}

bool SuspectQueue::wants_sample(const FailingCase& failure) {
  const Signature& signature = failure.outcome.signature;
  const auto& all_samples = state_.stored().samples;
  const auto counted = all_samples.find({signature, failure.valid});
  const bool has_few =
      counted == all_samples.end() || counted->second < tuning.samples_for_a_signature;
  if (const IndexedFinding* known = state_.finding_with(signature)) {
    // Valid code makes a better report of the same bug.
    return failure.valid && !known->finding.valid && known->finding.mark == Mark::none && has_few;
  }
  if (is_large_wrong_result(signature) && !failure.is_input) {
    // Probable repeats are counted apart, so that they never crowd out a new bug.
    const bool is_repeat = probable_cause(state_, signature) != nullptr;
    const auto alike = std::ranges::count_if(waiting(), [&](const Suspected& other) {
      return is_large_wrong_result(other.signature) &&
             (probable_cause(state_, other.signature) != nullptr) == is_repeat;
    });
    if (static_cast<std::size_t>(alike) >= tuning.most_waiting_wrong_results) return false;
  }
  // The samples so far may have been dismissed, as a build that is only slow is.
  return has_few || std::has_single_bit(state_.shard().status.hits[signature]);
}

void SuspectQueue::add(FailingCase failure) {
  const Outcome& outcome = failure.outcome;
  if (!wants_sample(failure) || state_.stored().suspects.contains(case_id(failure.test))) return;
  const std::string id = state_.campaign().put_case(CaseFolder::cases, failure.test);
  state_.append(Suspected{id, outcome.signature, *outcome.kind, failure.depth, failure.valid});
  observations_[id].prelude = std::move(failure.prelude);
  if (failure.is_input && !outcome.warm) observations_[id].fresh = outcome;
}

std::vector<Suspected> SuspectQueue::waiting() {
  const TargetState& stored = state_.stored();
  std::vector<Suspected> own;
  for (const auto& [id, suspect] : stored.suspects) {
    if (stored.judged.contains(id)) continue;
    if (observations_.contains(id) ||
        (!state_.all_shards().at(stored.suspected_by.at(id)).is_alive() && state_.owns(id))) {
      own.push_back(suspect);
    }
  }
  std::ranges::stable_sort(
      own, {}, [](const Suspected& suspect) { return suspect.signature.constructs.size(); });
  return own;
}

ObservedFailure SuspectQueue::observation_of(const Suspected& suspect) const {
  const auto found = observations_.find(suspect.id);
  ObservedFailure observed = found != observations_.end() ? found->second : ObservedFailure{};
  observed.signature = suspect.signature;
  observed.is_hang = runs_to_the_limit(suspect.kind, suspect.signature);
  return observed;
}

void SuspectQueue::remove(const Suspected& suspect, bool confirmed) {
  state_.append(Judged{suspect.id, confirmed});
  observations_.erase(suspect.id);
}

}  // namespace clstress
