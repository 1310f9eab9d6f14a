#include "fuzzer/casework.hpp"

#include <cmath>

#include "core/log.hpp"
#include "core/scratch.hpp"
#include "reducer/reduce.hpp"
#include "reports/reports.hpp"
#include "signatures/signature.hpp"
#include "triage/explain.hpp"
#include "triage/heap_corruption.hpp"
#include "triage/replay.hpp"
#include "watchdog/targets.hpp"

namespace clstress {
namespace {

bool takes_the_limit(FindingKind kind) {
  return kind == FindingKind::hang || kind == FindingKind::slow_compile;
}

// Drivers abort when they cannot write their temporary files, and that is not their bug.
void require_temporary_space() {
  constexpr std::uint64_t least = 8 << 20;
  const ScratchFolder scratch;
  if (fs::space(scratch.path()).available < least) {
    throw Error("{} is full; free some space, or set TMPDIR",
                scratch.path().parent_path().string());
  }
}

// The campaign's own targets, and the other devices of this machine.
std::vector<Target> targets_beside(const Target& own, const Plan& plan) {
  std::vector<Target> others;
  for (const PlannedTarget& planned : plan.targets) others.push_back(planned.target);
  try {
    std::ranges::copy(select_targets({.names = {"all"}}), std::back_inserter(others));
  } catch (const Error& error) {
    log::debug("{}", error.what());
  }
  std::set<std::pair<std::string, std::string>> seen{{own.build_id, own.device}};
  std::erase_if(others, [&](const Target& other) {
    return !seen.emplace(other.build_id, other.device).second;
  });
  return others;
}

}  // namespace

bool takes_the_limit(const Finding& finding) {
  return takes_the_limit(finding.kind) || is_runaway(finding.outcome);
}

bool takes_the_limit(const Suspected& suspect) {
  return takes_the_limit(suspect.kind) || suspect.signature.failure == Failure::runaway;
}

Casework::Casework(Station& station) : station_(station), machine_(describe_machine()) {
  for (const auto& [id, shard] : station.ledger.shards()) {
    if (const auto lost = shard.lost_in_flight()) abandoned_.insert(lost->finding);
  }
}

void apply_marks(Station& station, Classifier& classifier) {
  const Spending spending(station, "confirming");
  for (const auto& [signature, entry] :
       known_signatures(station.plan.known, classifier, station.plan.deadline)) {
    const Marked* held = station.ledger.findings().mark_of(station.target.name, signature);
    if (held == nullptr || held->mark != entry.mark || held->url != entry.url) {
      station.append(Marked{signature, entry.mark, entry.url, unix_now()});
    }
  }
}

void Casework::judge(const Suspected& suspect) {
  const Spending spending(station_, takes_the_limit(suspect) ? "hangs" : "confirming");
  Classifier classifier(station_.target);
  const auto is_news = [&](const Signature& signature, bool valid) {
    const IndexedFinding* known = station_.ledger.findings().find(station_.target.name, signature);
    return known == nullptr || (valid && !known->finding.valid);
  };
  ObservedFailure sighting = std::move(station_.sightings[suspect.id]);
  station_.sightings.erase(suspect.id);
  sighting.signature = suspect.signature;
  sighting.is_hang = takes_the_limit(suspect);

  std::optional<Confirmed> confirmed;
  const auto test = station_.campaign.get_case(Shelf::cases, suspect.id);
  if (test && is_news(suspect.signature, suspect.valid)) {
    require_temporary_space();
    station_.shard.set_in_flight({{*test}, suspect.id});
    confirmed = confirm(*test, sighting, classifier, station_.conditions(suspect.depth));
    if (!confirmed)
      log::debug("{} did not fail again: {}", suspect.id, signature_text(suspect.signature));
  }
  if (confirmed) {
    auto& [finding, signatures] = *confirmed;
    const IndexedFinding* known =
        station_.ledger.findings().find(station_.target.name, finding.signature);
    finding.id =
        known != nullptr ? known->finding.id : finding_id(station_.target.name, finding.signature);
    finding.found_at = unix_now();
    finding.machine = machine_;
    if (known == nullptr) {
      for (const MutationStep& step : test->mutations)
        ++station_.tally().mutators[step.mutator].findings;
    }
    if (is_news(finding.signature, finding.valid)) {
      make_self_contained(finding, classifier, station_.conditions(suspect.depth));
      station_.record(finding, 0);
      link(finding, without_outer_frame(finding.signature));
    }
    // Under the short limit, a hang is caught at an earlier point of the same work. A user's file
    // belongs to the finding that it led to, however it failed at first.
    if ((sighting.is_hang && takes_the_limit(finding)) || !station_.plan.files.empty())
      signatures.insert(suspect.signature);
    for (const Signature& signature : signatures) {
      if (!station_.knows(signature)) link(finding, signature);
    }
  }
  station_.append(Judged{suspect.id, confirmed.has_value()});
}

// Findings that come to share a signature are merged.
void Casework::link(const Finding& finding, const Signature& signature) {
  if (!signature.empty()) station_.append(Linked{finding.id, signature, station_.target.build_id});
}

void Casework::learn_signature(const Finding& finding) {
  const Spending spending(station_, takes_the_limit(finding) ? "hangs" : "confirming");
  Classifier classifier(station_.target);
  station_.shard.set_in_flight({{finding.repro}, finding.id});
  const Replay again = replay(finding, classifier, station_.plan.deadline);
  const bool remains = again.standing == Standing::remains;
  if (!remains)
    log::info("{} is {} in this build of {}", finding.id, name_of(again.standing),
              station_.target.name);
  station_.append(Linked{finding.id, remains ? again.outcome.signature : Signature{},
                         station_.target.build_id});
}

void Casework::compare(const Finding& finding) {
  const Spending spending(station_, takes_the_limit(finding) ? "hangs" : "confirming");
  Classifier baseline(*station_.plan.baseline);
  const bool present =
      replay(finding, baseline, station_.plan.deadline).standing == Standing::remains;
  station_.append(Compared{finding.id, baseline.target().build_id,
                           present ? Novelty::present : Novelty::fresh, unix_now()});
}

// Works for a slice of time that doubles with each attempt, so that no finding waits for a hard
// one.
void Casework::shrink(Finding finding, unsigned revision) {
  const Spending spending(station_, takes_the_limit(finding) ? "hangs" : "reducing");
  Classifier classifier(station_.target);
  const double slice = takes_the_limit(finding) ? 60 + 8 * finding.limits.timeout : 120;
  ReduceSettings settings{.target = station_.target,
                          .conditions = station_.conditions(finding.depth)};
  Conditions& conditions = settings.conditions;
  conditions.limits = finding.limits;
  conditions.oracles = oracles_for(finding.kind);
  conditions.deadline =
      std::min(conditions.deadline,
               steady_now() + std::ldexp(slice, static_cast<int>(attempts_[finding.id]++)));
  settings.keep_names = station_.plan.keep_names;
  settings.failed = finding.failed;
  settings.runs = finding.runs;
  settings.resume = unfinished_[finding.id];
  if (station_.state().entry_ids.contains(finding.repro.parent)) {
    settings.parent = station_.campaign.get_case(Shelf::corpus, finding.repro.parent);
  }
  settings.on_progress = [&](const Reduction& /*best*/, const std::string& /*pass*/) {
    station_.keep_up();
  };
  std::vector<Sidetrack> sidetracks;
  settings.on_other_failure = [&](const TestCase& test, const Outcome& outcome) {
    sidetracks.push_back({test, outcome});
  };

  station_.shard.set_in_flight({{finding.repro}, finding.id});
  Outcome failure = finding.outcome;
  if (finding.target.build_id != station_.target.build_id) {
    const Replay again = replay(finding, classifier, station_.plan.deadline);
    if (again.standing != Standing::remains)
      return static_cast<void>(abandoned_.insert(finding.id));
    failure = again.outcome;
    finding.target = station_.target;
  }
  settings.any_fatal_signal =
      is_heap_corruption(finding.repro, failure, classifier, station_.conditions(finding.depth));
  classifier.retire();
  const Reduction result = reduce(finding.repro, failure, settings);
  // Whatever else the variants of such a crash do comes of the same damage.
  if (!settings.any_fatal_signal) follow(std::move(sidetracks), finding, classifier);
  unfinished_[finding.id] = result.complete ? nullptr : result.state;
  if (!result.complete && steady_now() < conditions.deadline) abandoned_.insert(finding.id);
  if (!result.complete && result.test.source.size() >= finding.repro.source.size()) return;
  set_reproducer(finding, result.test, result.outcome, classifier.parser());
  finding.reduced = result.complete;
  if (settings.any_fatal_signal && result.complete) measure_again(finding, classifier);
  station_.record(finding, revision);
  if (result.complete)
    link(finding, signature_by_builtins(finding.outcome, *classifier.parser().parse(result.test)));
}

// The reduction has let the crash move, so its place and its rate are no longer those confirmed.
void Casework::measure_again(Finding& finding, Classifier& classifier) {
  const std::optional<Confirmed> again = confirm(finding.repro, {.fresh = finding.outcome},
                                                 classifier, station_.conditions(finding.depth));
  if (!again) return;
  set_reproducer(finding, finding.repro, again->finding.outcome, classifier.parser());
  finding.failed = again->finding.failed;
  finding.runs = again->finding.runs;
}

// Variants of a wild access that crash in several other places show damaged memory: one bug, which
// would give a finding for each place, and more from the reduction of each.
void Casework::follow(std::vector<Sidetrack> sidetracks, const Finding& finding,
                      Classifier& classifier) {
  const auto is_new_crash = [&](const Sidetrack& other) {
    return other.outcome.kind == FindingKind::crash && !station_.knows(other.outcome.signature);
  };
  if (is_wild_access(finding.outcome) && std::ranges::count_if(sidetracks, is_new_crash) > 1) {
    wandering_.insert(finding.id);
  }
  if (wandering_.contains(finding.id)) std::erase_if(sidetracks, is_new_crash);
  for (const auto& [test, outcome] : sidetracks) {
    station_.suspect(test, outcome, finding.depth, classifier.parser().check(test).conforms());
  }
}

void Casework::account_for(Finding finding, unsigned revision) {
  const Spending spending(station_, takes_the_limit(finding) ? "hangs" : "explaining");
  Classifier classifier(station_.target);
  if (!others_) others_ = targets_beside(station_.target, station_.plan);
  station_.shard.set_in_flight({{finding.repro}, finding.id});
  abandoned_.insert(finding.id);
  explain(finding, classifier, *others_, station_.plan.deadline);
  station_.record(finding, revision);
  abandoned_.erase(finding.id);
}

}  // namespace clstress
