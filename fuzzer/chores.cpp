#include "fuzzer/chores.hpp"

#include <cmath>

#include "core/log.hpp"
#include "core/scratch.hpp"
#include "reports/reports.hpp"
#include "triage/confirmation/replay.hpp"
#include "triage/explanation/explain.hpp"
#include "triage/reduction/reduce.hpp"
#include "watchdog/targets.hpp"

namespace clstress {
namespace {

bool takes_the_limit(FindingKind kind) {
  return kind == FindingKind::hang || kind == FindingKind::slow_compile;
}

bool takes_the_limit(const Finding& finding) {
  return takes_the_limit(finding.kind) || is_runaway(finding.outcome);
}

bool takes_the_limit(const Suspected& suspect) {
  return takes_the_limit(suspect.kind) || is_runaway(suspect.signature);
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

Chores::Chores(Station& station)
    : station_(station), examiner_(station.target), machine_(describe_machine()) {
  for (const auto& [id, shard] : station.ledger.shards()) {
    if (const auto lost = shard.lost_in_flight()) abandoned_.insert(lost->finding);
  }
}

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
      apply_marks(station_, examiner_);
    };
  }
  const Allowance allowed = allowance(unhurried);
  if (auto chore = next_suspect({.ordinary = true})) return chore;

  std::vector<const IndexedFinding*> own;
  for (const IndexedFinding& indexed : station_.ledger.findings().all()) {
    const Finding& finding = indexed.finding;
    if (finding.target.name == station_.target.name && !abandoned_.contains(finding.id)) {
      own.push_back(&indexed);
    }
  }
  std::ranges::sort(own, {}, [&](const IndexedFinding* indexed) {
    const Finding& finding = indexed->finding;
    return std::make_tuple(takes_the_limit(finding), finding.reduced, attempts_[finding.id],
                           !finding.valid, finding.repro.source.size());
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
  const TargetLedger& state = station_.state();
  for (const auto& [id, suspect] : state.suspects) {
    if (state.judged.contains(id) || abandoned_.contains(id)) continue;
    const auto sighting = station_.sightings.find(id);
    const bool is_own = sighting != station_.sightings.end();
    const bool is_dear = takes_the_limit(suspect) && !(is_own && sighting->second.fresh);
    if (is_dear && !allowed.for_hangs) continue;
    // The engine that saw it knows what came before it, so it is left to that one while it lives.
    const bool is_orphan = !station_.ledger.shards().at(state.suspected_by.at(id)).is_alive();
    if (is_own || (is_orphan && station_.owns(id))) return [this, copy = suspect] { judge(copy); };
  }
  return nullptr;
}

std::function<void()> Chores::next_for(const IndexedFinding& indexed, const Allowance& allowed) {
  const Plan& plan = station_.plan;
  const Finding& finding = indexed.finding;
  const bool has_time = takes_the_limit(finding) ? allowed.for_hangs : allowed.ordinary;
  const bool is_urgent = has_time || !takes_the_limit(finding);
  if (is_urgent && !indexed.builds.contains(station_.target.build_id)) {
    return [this, finding] { learn_signature(finding); };
  }
  if (finding.mark != Mark::none) return nullptr;
  if (is_urgent && plan.baseline && indexed.baseline != plan.baseline->build_id) {
    return [this, finding] { compare(finding); };
  }
  if (!has_time || !plan.reduce || finding.needs_warm_worker || finding.explained) return nullptr;
  return [this, finding, next = indexed.revision + 1] {
    finding.reduced ? account_for(finding, next) : shrink(finding, next);
  };
}

void apply_marks(Station& station, Examiner& examiner) {
  const Spending spending(station, "confirming");
  for (const auto& [signature, entry] :
       known_signatures(station.plan.known, examiner, station.plan.deadline)) {
    const Marked* held = station.ledger.findings().mark_of(station.target.name, signature);
    if (held == nullptr || held->mark != entry.mark || held->url != entry.url) {
      station.append(Marked{signature, entry.mark, entry.url, unix_now()});
    }
  }
}

void Chores::judge(const Suspected& suspect) {
  const Spending spending(station_, takes_the_limit(suspect) ? "hangs" : "confirming");
  const auto is_news = [&](const std::string& signature, bool valid) {
    const IndexedFinding* known = station_.ledger.findings().find(station_.target.name, signature);
    return known == nullptr || (valid && !known->finding.valid);
  };
  Sighting sighting = std::move(station_.sightings[suspect.id]);
  station_.sightings.erase(suspect.id);
  sighting.signature = suspect.signature;
  sighting.is_hang = takes_the_limit(suspect);

  std::optional<Finding> finding;
  const auto test = station_.campaign.get_case(Shelf::cases, suspect.id);
  if (test && is_news(suspect.signature, suspect.valid)) {
    require_temporary_space();
    station_.shard.set_in_flight({{*test}, suspect.id});
    finding = confirm(*test, sighting, examiner_, station_.conditions(suspect.depth));
    if (!finding) log::debug("{} did not fail again: {}", suspect.id, suspect.signature);
  }
  if (finding) {
    const IndexedFinding* known =
        station_.ledger.findings().find(station_.target.name, finding->signature);
    finding->id =
        known != nullptr ? known->finding.id : finding_id(station_.target.name, finding->signature);
    finding->found_at = unix_now();
    finding->machine = machine_;
    if (known == nullptr) {
      for (const MutationStep& step : test->mutations)
        ++station_.tally().mutators[step.mutator].findings;
    }
    if (is_news(finding->signature, finding->valid)) {
      make_self_contained(*finding, examiner_, station_.conditions(suspect.depth));
      station_.record(*finding, 0);
    }
    // Under the short limit, a hang is caught at an earlier point of the same work.
    if (sighting.is_hang && takes_the_limit(*finding) && !station_.knows(suspect.signature)) {
      station_.append(Linked{finding->id, suspect.signature, station_.target.build_id});
    }
  }
  station_.append(Judged{suspect.id, finding.has_value()});
  examiner_.retire();
}

void Chores::learn_signature(const Finding& finding) {
  const Spending spending(station_, takes_the_limit(finding) ? "hangs" : "confirming");
  station_.shard.set_in_flight({{finding.repro}, finding.id});
  const Replay again = replay(finding, examiner_, station_.plan.deadline);
  const bool remains = again.standing == Standing::remains;
  if (!remains)
    log::info("{} is {} in this build of {}", finding.id, name_of(again.standing),
              station_.target.name);
  station_.append(
      Linked{finding.id, remains ? again.outcome.signature : "", station_.target.build_id});
}

void Chores::compare(const Finding& finding) {
  const Spending spending(station_, takes_the_limit(finding) ? "hangs" : "confirming");
  Examiner baseline(*station_.plan.baseline);
  const bool present =
      replay(finding, baseline, station_.plan.deadline).standing == Standing::remains;
  station_.append(Compared{finding.id, baseline.target().build_id,
                           present ? Novelty::present : Novelty::fresh, unix_now()});
}

// Works for a slice of time that doubles with each attempt, so that no finding waits for a hard
// one.
void Chores::shrink(Finding finding, unsigned revision) {
  const Spending spending(station_, takes_the_limit(finding) ? "hangs" : "reducing");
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
  settings.on_other_failure = [&](const TestCase& test, const Outcome& outcome) {
    station_.suspect(test, outcome, finding.depth, examiner_.parser().check(test).conforms());
  };

  station_.shard.set_in_flight({{finding.repro}, finding.id});
  Outcome failure = finding.outcome;
  if (finding.target.build_id != station_.target.build_id) {
    const Replay again = replay(finding, examiner_, station_.plan.deadline);
    if (again.standing != Standing::remains)
      return static_cast<void>(abandoned_.insert(finding.id));
    failure = again.outcome;
    finding.target = station_.target;
  }
  examiner_.retire();
  const Reduction result = reduce(finding.repro, failure, settings);
  unfinished_[finding.id] = result.complete ? nullptr : result.state;
  if (!result.complete && steady_now() < conditions.deadline) abandoned_.insert(finding.id);
  if (!result.complete && result.test.source.size() >= finding.repro.source.size()) return;
  set_reproducer(finding, result.test, result.outcome, examiner_.parser());
  finding.reduced = result.complete;
  station_.record(finding, revision);
}

void Chores::account_for(Finding finding, unsigned revision) {
  const Spending spending(station_, takes_the_limit(finding) ? "hangs" : "explaining");
  if (!others_) others_ = targets_beside(station_.target, station_.plan);
  station_.shard.set_in_flight({{finding.repro}, finding.id});
  abandoned_.insert(finding.id);
  explain(finding, examiner_, *others_, station_.plan.deadline);
  station_.record(finding, revision);
  abandoned_.erase(finding.id);
  examiner_.retire();
}

}  // namespace clstress
