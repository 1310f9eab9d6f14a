#include "triage/steps.hpp"

#include <cmath>

#include "core/log.hpp"
#include "core/release.hpp"
#include "core/scratch.hpp"
#include "core/tuning.hpp"
#include "diagnosis/culprit.hpp"
#include "language/constructs.hpp"
#include "reducer/reduce.hpp"
#include "reports/reports.hpp"
#include "signatures/signature.hpp"
#include "signatures/title.hpp"
#include "triage/cure.hpp"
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

// The variables that choose another path through a compiler.
std::map<std::string, std::string> switches_of(const Target& target) {
  std::map<std::string, std::string> switches = target.environment;
  std::erase_if(switches, [](const auto& variable) {
    const std::string& name = variable.first;
    return !name.starts_with("POCL_") && !name.starts_with("CL_CONFIG_") &&
           !name.starts_with("IGC_") && !name.ends_with("_DEBUG") && !name.ends_with("_PERF");
  });
  return switches;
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
  std::vector<Target> given = conditions.peers;
  if (settings.baseline) given.push_back(*settings.baseline);
  const Release own = release_of(state.target());
  for (const Target& other : given) {
    const Release release = release_of(other);
    if (same_compiler(release, own) && release.version != own.version && !release.version.empty() &&
        other.options == state.target().options &&
        switches_of(other) == switches_of(state.target()))
      other_versions_.try_emplace(release.version, other);
  }
}

// A body that is not proved defined runs only if the case asks for a launch.
Conditions TriageSteps::conditions_for(const TestCase& test, Depth depth) const {
  Conditions conditions = at_depth_of(test, state_.target(), conditions_);
  conditions.depth = depth;
  return conditions;
}

void TriageSteps::record(IndexedFinding& indexed, Parser& parser) {
  indexed.features = evidence_of_case({}, *parser.parse(indexed.finding.repro)).features;
  state_.record(indexed);
}

// A known bug has a small reproducer already, so none needs to be made.
void TriageSteps::recognise(IndexedFinding& indexed, Classifier& classifier) {
  Finding& finding = indexed.finding;
  const Finding* known = known_bugs_.match(indexed, classifier, conditions_.deadline);
  if (known == nullptr) return;
  finding.known_as = known->known_as;
  const bool is_replaced = settings_.reduce && !settings_.keep_names && !finding.reduced &&
                           known->valid >= finding.valid &&
                           same_failure(known->outcome, finding.outcome) &&
                           2 * known->repro.source.size() < finding.repro.source.size();
  if (!is_replaced) return;
  TestCase repro = known->repro;
  repro.origin = "the reproducer of the known bug " + known->known_as;
  repro.parent.clear();
  repro.mutations.clear();
  set_reproducer(finding, repro, known->outcome, classifier.parser());
  finding.reduced = true;
}

void TriageSteps::confirm_suspect(const Suspected& suspect) {
  state_.announce("confirming a failure");
  const auto test = state_.campaign().get_case(CaseFolder::cases, suspect.id);
  if (!test || prospect_of(state_, suspect.evidence(), suspect.valid).use == Use::none)
    return queue_.remove(suspect, false);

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
  const Evidence evidence = evidence_of_case(finding.signature, *classifier.parser().parse(*test));
  const auto [use, owner] = prospect_of(state_, evidence, finding.valid);
  const bool is_sample = use == Use::sample || use == Use::spot_check;
  const std::string& target = state_.target().name;
  std::string id = finding_id(target, finding.signature);
  // Another shard or campaign may give a vague signature's plain id to another bug.
  if (is_vague(finding.signature) || state_.index().find_by_id(id) != nullptr)
    id = finding_id(target, finding.signature, evidence.features);
  const bool is_new =
      (use == Use::new_finding || is_sample) && state_.index().find_by_id(id) == nullptr;
  if (!is_new && owner != nullptr) id = owner->record_id;
  if (use == Use::new_finding) {
    for (const MutationStep& step : test->mutations)
      ++state_.tally().mutators[step.mutator].findings;
  }
  if (is_new || use == Use::valid_version) {
    finding.found_at = unix_now();
    finding.machine = machine_;
    make_self_contained(finding, classifier, conditions);
    IndexedFinding indexed{.finding = finding,
                           .record_id = id,
                           .features = evidence.features,
                           .is_sample = is_sample,
                           .signatures = signatures};
    if (!is_sample) recognise(indexed, classifier);
    record(indexed, classifier.parser());
    link(id, without_outer_frame(finding.signature));
    if (indexed.finding.signature != finding.signature) link(id, finding.signature);
  }
  // Under the short limit, a hang is caught at an earlier point of the same work. A user's file
  // belongs to the finding that it led to, however it failed at first.
  if (settings_.has_input_files ||
      (observed.is_hang && runs_to_the_limit(finding.kind, finding.signature))) {
    signatures.insert(suspect.signature);
  }
  for (const Signature& signature : signatures) {
    if (state_.finding_with(signature) == nullptr) link(id, signature);
  }
  queue_.remove(suspect, true);
}

void TriageSteps::link(const std::string& record_id, const Signature& signature) {
  if (!signature.empty()) state_.append(Linked{record_id, signature, state_.target().build_id});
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

std::vector<const Target*> TriageSteps::untried_versions(const IndexedFinding& indexed) const {
  std::vector<const Target*> untried;
  for (const auto& [version, target] : other_versions_) {
    if (!indexed.versions.contains(version)) untried.push_back(&target);
  }
  return untried;
}

void TriageSteps::try_version(const Finding& finding, const Target& version) {
  state_.announce(fmt::format("running {} on {}", finding.id, version.name));
  Replayed replayed{finding.id, release_of(version).version};
  try {
    Classifier classifier(version);
    const Standing standing =
        replay(finding, classifier, conditions_.deadline, {state_.target()}).standing;
    if (standing != Standing::changed) replayed.present = standing == Standing::remains;
  } catch (const Error& error) {
    log::debug("finding {} is not run on {}: {}", finding.id, version.name, error.what());
  }
  state_.append(replayed);
}

void TriageSteps::reduce_finding(IndexedFinding indexed) {
  state_.announce("reducing " + indexed.finding.id);
  Finding& finding = indexed.finding;
  Classifier classifier(state_.target());
  state_.shard().set_in_flight({{finding.repro}, indexed.record_id});
  Outcome failure = finding.outcome;
  if (finding.target.build_id != state_.target().build_id) {
    const Replay again = replay(finding, classifier, conditions_.deadline);
    if (again.standing != Standing::remains) {
      abandoned_.insert(indexed.record_id);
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
                          .resume = unfinished_[indexed.record_id]};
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
    record(indexed, classifier.parser());
    unsaved.reset();
    next_checkpoint = steady_now() + tuning.checkpoint_seconds;
  };

  const Reduction result = reduce(TestCase(finding.repro), failure, settings);
  // Other failures seen while reducing a heap corruption come from the same corruption.
  if (!settings.any_fatal_signal)
    queue_other_failures(std::move(others), finding, classifier.parser());
  unfinished_[indexed.record_id] = result.complete ? nullptr : result.state;
  // One that runs out of time keeps its state. It stops early, to confirm what it has.
  const bool is_out_of_time =
      !result.complete && (result.state || steady_now() >= conditions.deadline);
  if (!result.complete && !is_out_of_time) abandoned_.insert(indexed.record_id);
  set_reproducer(finding, result.test, result.outcome, classifier.parser());
  finding.depth = std::min(finding.depth, result.test.depth.value_or(finding.depth));
  finding.reduced = result.complete;
  if (settings.any_fatal_signal && result.complete) measure_again(finding, classifier);
  if (is_out_of_time && end_of_slice <= conditions_.deadline) ++indexed.reductions;
  record(indexed, classifier.parser());
  // The culprit helps to decide which finding this is part of, so it cannot wait for that.
  if (result.complete && !runs_to_the_limit(finding.kind, finding.signature))
    diagnose_finding(std::move(indexed));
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
    return other.outcome.kind == FindingKind::crash &&
           state_.finding_with(other.outcome.signature) == nullptr;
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

void TriageSteps::diagnose_finding(IndexedFinding indexed) {
  state_.announce("diagnosing " + indexed.finding.id);
  Finding& finding = indexed.finding;
  Classifier classifier(state_.target());
  state_.shard().set_in_flight({{finding.repro}, indexed.record_id});
  const std::shared_ptr<const Program> program = classifier.parser().parse(finding.repro);
  finding.constructs = constructs_in(*program);
  indexed.features = evidence_of_case({}, *program).features;
  indexed.signatures.insert(finding.signature);
  if (finding.known_as.empty()) recognise(indexed, classifier);
  finding.culprit = find_culprit(finding, classifier, conditions_.deadline);
  finding.title = title_of(finding, program.get());
  finding.diagnosed = true;
  state_.record(indexed);
}

void TriageSteps::try_cure(const IndexedFinding& with_workaround, const IndexedFinding& other) {
  Classifier classifier(state_.target());
  state_.shard().set_in_flight({{other.finding.repro}, other.record_id});
  state_.append(CureTried{
      with_workaround.record_id, other.record_id,
      try_workaround(with_workaround.finding, other.finding, classifier, conditions_.deadline)});
}

void TriageSteps::explain_finding(IndexedFinding indexed) {
  state_.announce("explaining " + indexed.finding.id);
  Finding& finding = indexed.finding;
  Classifier classifier(state_.target());
  if (!other_targets_) other_targets_ = targets_beside(state_.target(), conditions_.peers);
  state_.shard().set_in_flight({{finding.repro}, indexed.record_id});
  explain(finding, classifier, *other_targets_, conditions_.deadline);
  state_.record(indexed);
}

}  // namespace clstress
