#include "triage/steps.hpp"

#include <cmath>

#include "core/log.hpp"
#include "core/scratch.hpp"
#include "core/tuning.hpp"
#include "reducer/reduce.hpp"
#include "reports/reports.hpp"
#include "signatures/signature.hpp"
#include "triage/explain.hpp"
#include "triage/heap_corruption.hpp"
#include "triage/replay.hpp"
#include "watchdog/targets.hpp"

namespace clstress {
namespace {

// Drivers abort when they cannot write their temporary files, and that is not their bug.
void require_temporary_space() {
  constexpr std::uint64_t least = 8 << 20;
  const ScratchFolder scratch;
  if (fs::space(scratch.path()).available < least) {
    throw Error("{} is full; free some space, or set TMPDIR",
                scratch.path().parent_path().string());
  }
}

// The campaign's other targets, and the other devices of this machine.
std::vector<Target> targets_beside(const Target& own, std::vector<Target> others) {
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

double next_slice_of(const IndexedFinding& indexed, double seconds_left) {
  const Finding& finding = indexed.finding;
  const int earlier = static_cast<int>(indexed.reductions);
  if (finding.kind == FindingKind::wrong_result) {
    return earlier == 0 ? tuning.quick_reduction_seconds
                        : std::ldexp(tuning.reduction_seconds, earlier - 1);
  }
  if (!runs_to_the_limit(finding.kind, finding.signature)) {
    return std::ldexp(tuning.reduction_seconds, earlier);
  }
  // One slice must not take the hangs' whole share of a short campaign.
  const double timeout = finding.limits.timeout;
  return std::ldexp(std::clamp(tuning.hang_ratio * seconds_left, timeout, 60 + 8 * timeout),
                    earlier);
}

}  // namespace

void apply_marks(ShardState& state, std::span<const KnownFinding> known, double deadline) {
  Classifier classifier(state.target());
  for (const auto& [signature, entry] : known_signatures(known, classifier, deadline)) {
    const Marked* held = state.mark_of(signature);
    if (held == nullptr || held->mark != entry.mark || held->url != entry.url) {
      state.append(Marked{signature, entry.mark, entry.url, unix_now()});
    }
  }
}

TriageSteps::TriageSteps(ShardState& state, SuspectQueue& queue, const TriageSettings& settings,
                         const Conditions& conditions)
    : state_(state),
      queue_(queue),
      settings_(settings),
      conditions_(conditions),
      machine_(describe_machine()) {
  for (const auto& [id, shard] : state.all_shards()) {
    if (const auto lost = shard.lost_in_flight()) abandoned_.insert(lost->finding);
  }
}

// A body that is not proved defined runs only if the case asks for a launch.
Conditions TriageSteps::conditions_for(const TestCase& test, Depth depth) const {
  Conditions conditions = at_depth_of(test, state_.target(), conditions_);
  conditions.depth = depth;
  return conditions;
}

void TriageSteps::confirm_suspect(const Suspected& suspect) {
  state_.announce("confirming a failure");
  const auto is_news = [&](const Signature& signature, bool valid) {
    const IndexedFinding* known = state_.finding_with(signature);
    return known == nullptr || (valid && !known->finding.valid);
  };
  const auto test = state_.campaign().get_case(CaseFolder::cases, suspect.id);
  if (!test || !is_news(suspect.signature, suspect.valid)) return queue_.remove(suspect, false);

  require_temporary_space();
  state_.shard().set_in_flight({{*test}, suspect.id});
  Classifier classifier(state_.target());
  const Conditions conditions = conditions_for(*test, suspect.depth);
  const ObservedFailure observed = queue_.observation_of(suspect);
  std::optional<Confirmed> confirmed = confirm(*test, observed, classifier, conditions);
  if (!confirmed) {
    log::debug("{} did not fail again: {}", suspect.id, signature_text(suspect.signature));
    return queue_.remove(suspect, false);
  }

  auto& [finding, signatures] = *confirmed;
  const IndexedFinding* known = state_.finding_with(finding.signature);
  finding.id =
      known != nullptr ? known->finding.id : finding_id(state_.target().name, finding.signature);
  finding.found_at = unix_now();
  finding.machine = machine_;
  if (known == nullptr) {
    for (const MutationStep& step : test->mutations)
      ++state_.tally().mutators[step.mutator].findings;
  }
  if (is_news(finding.signature, finding.valid)) {
    make_self_contained(finding, classifier, conditions);
    state_.record(finding, 0);
    link(finding, without_outer_frame(finding.signature));
  }
  // Under the short limit, a hang is caught at an earlier point of the same work. A user's file
  // belongs to the finding that it led to, however it failed at first.
  if (settings_.has_input_files ||
      (observed.is_hang && runs_to_the_limit(finding.kind, finding.signature))) {
    signatures.insert(suspect.signature);
  }
  for (const Signature& signature : signatures) {
    if (!state_.knows(signature)) link(finding, signature);
  }
  queue_.remove(suspect, true);
}

// Findings that come to share a signature are merged.
void TriageSteps::link(const Finding& finding, const Signature& signature) {
  if (!signature.empty()) state_.append(Linked{finding.id, signature, state_.target().build_id});
}

void TriageSteps::learn_signature(const Finding& finding) {
  state_.announce("replaying " + finding.id);
  const Target& target = state_.target();
  Classifier classifier(target);
  state_.shard().set_in_flight({{finding.repro}, finding.id});
  const Replay again = replay(finding, classifier, conditions_.deadline);
  const bool remains = again.standing == Standing::remains;
  if (!remains)
    log::info("{} is {} in this build of {}", finding.id, name_of(again.standing), target.name);
  state_.append(
      Linked{finding.id, remains ? again.outcome.signature : Signature{}, target.build_id});
}

void TriageSteps::compare_with_baseline(const Finding& finding) {
  state_.announce("trying " + finding.id + " on the baseline");
  Classifier baseline(*settings_.baseline);
  const bool present =
      replay(finding, baseline, conditions_.deadline).standing == Standing::remains;
  state_.append(Compared{finding.id, baseline.target().build_id,
                         present ? Novelty::present : Novelty::fresh, unix_now()});
}

void TriageSteps::reduce_finding(IndexedFinding indexed) {
  state_.announce("reducing " + indexed.finding.id);
  Finding& finding = indexed.finding;
  Classifier classifier(state_.target());
  state_.shard().set_in_flight({{finding.repro}, finding.id});
  Outcome failure = finding.outcome;
  if (finding.target.build_id != state_.target().build_id) {
    const Replay again = replay(finding, classifier, conditions_.deadline);
    if (again.standing != Standing::remains) {
      abandoned_.insert(finding.id);
      return;
    }
    failure = again.outcome;
    finding.target = state_.target();
  }

  ReduceSettings settings{.target = state_.target(),
                          .conditions = conditions_for(finding.repro, finding.depth),
                          .keep_names = settings_.keep_names,
                          .failed = finding.failed,
                          .runs = finding.runs,
                          .resume = unfinished_[finding.id]};
  Conditions& conditions = settings.conditions;
  settings.any_fatal_signal = is_heap_corruption(finding.repro, failure, classifier, conditions);
  classifier.retire();
  const double end_of_slice =
      steady_now() + next_slice_of(indexed, conditions.deadline - steady_now());
  conditions.limits = finding.limits;
  conditions.oracles = oracles_for(finding.kind);
  conditions.deadline = std::min(conditions.deadline, end_of_slice);
  if (state_.stored().entry_ids.contains(finding.repro.parent)) {
    settings.parent = state_.campaign().get_case(CaseFolder::corpus, finding.repro.parent);
  }
  std::vector<FailingCase> others;
  settings.on_other_failure = [&](const TestCase& test, const Outcome& outcome) {
    others.push_back({test, outcome, finding.depth});
  };
  std::optional<Reduction> unsaved;
  double next_checkpoint = steady_now() + tuning.checkpoint_seconds;
  settings.on_better = [&](const Reduction& best) { unsaved = best; };
  settings.on_progress = [&](const Reduction& /*current*/, const std::string& /*pass*/) {
    state_.refresh_if_due();
    if (!unsaved || steady_now() < next_checkpoint) return;
    set_reproducer(finding, unsaved->test, unsaved->outcome, classifier.parser());
    state_.record(finding, ++indexed.revision, indexed.reductions);
    unsaved.reset();
    next_checkpoint = steady_now() + tuning.checkpoint_seconds;
  };

  const Reduction result = reduce(TestCase(finding.repro), failure, settings);
  // Other failures seen while reducing a heap corruption come from the same corruption.
  if (!settings.any_fatal_signal)
    queue_other_failures(std::move(others), finding, classifier.parser());
  unfinished_[finding.id] = result.complete ? nullptr : result.state;
  if (!result.complete && steady_now() < conditions.deadline) abandoned_.insert(finding.id);
  set_reproducer(finding, result.test, result.outcome, classifier.parser());
  finding.depth = std::min(finding.depth, result.test.depth.value_or(finding.depth));
  finding.reduced = result.complete;
  if (settings.any_fatal_signal && result.complete) measure_again(finding, classifier);
  state_.record(finding, indexed.revision + 1,
                indexed.reductions + (steady_now() >= end_of_slice ? 1 : 0));
  if (result.complete)
    link(finding, signature_by_builtins(finding.outcome, *classifier.parser().parse(result.test)));
}

// The reduction has let the crash move, so its place and its rate are no longer those confirmed.
void TriageSteps::measure_again(Finding& finding, Classifier& classifier) {
  const std::optional<Confirmed> again =
      confirm(finding.repro, {.fresh = finding.outcome}, classifier,
              conditions_for(finding.repro, finding.depth));
  if (!again) return;
  set_reproducer(finding, finding.repro, again->finding.outcome, classifier.parser());
  finding.failed = again->finding.failed;
  finding.runs = again->finding.runs;
}

// When the variants of a wild access crash in several new places, memory is being corrupted. That
// is one bug, so those crashes are dropped.
void TriageSteps::queue_other_failures(std::vector<FailingCase> others, const Finding& finding,
                                       Parser& parser) {
  const auto is_new_crash = [&](const FailingCase& other) {
    return other.outcome.kind == FindingKind::crash && !state_.knows(other.outcome.signature);
  };
  if (is_wild_access(finding.outcome) && std::ranges::count_if(others, is_new_crash) > 1) {
    corrupting_memory_.insert(finding.id);
  }
  if (corrupting_memory_.contains(finding.id)) std::erase_if(others, is_new_crash);
  for (FailingCase& other : others) {
    other.valid = parser.check(other.test).conforms();
    queue_.add(std::move(other));
  }
}

void TriageSteps::explain_finding(IndexedFinding indexed) {
  state_.announce("explaining " + indexed.finding.id);
  Finding& finding = indexed.finding;
  Classifier classifier(state_.target());
  if (!other_targets_) other_targets_ = targets_beside(state_.target(), conditions_.peers);
  state_.shard().set_in_flight({{finding.repro}, finding.id});
  explain(finding, classifier, *other_targets_, conditions_.deadline);
  state_.record(finding, indexed.revision + 1, indexed.reductions);
}

}  // namespace clstress
