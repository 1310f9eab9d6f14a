#include "fuzzer/generated_programs.hpp"

#include "core/text.hpp"
#include "fuzzer/comparable.hpp"
#include "language/builtin_properties.hpp"
#include "mutators/catalog.hpp"
#include "mutators/mutant.hpp"
#include "triage/time_budget.hpp"

namespace clstress {

generators::AvoidList avoid_list_of(std::span<const IndexedFinding* const> findings) {
  generators::AvoidList avoid;
  for (const IndexedFinding* indexed : findings) {
    const Finding& finding = indexed->finding;
    // A function that is a little inaccurate may also be far off for other operands.
    if (finding.signature.failure != Failure::wrong_code || !finding.reduced ||
        is_inaccuracy(finding)) {
      continue;
    }
    const std::vector<std::string>& needed = finding.signature.constructs;
    const auto is_above_noise = [](const std::string& name) {
      return name != "barrier" && find_builtin_properties(name) != nullptr;
    };
    // To avoid every loop, say, would stop the search.
    if (needed.size() > 2 || std::ranges::any_of(needed, is_above_noise)) avoid.push_back(needed);
  }
  return avoid;
}

GeneratedPrograms::GeneratedPrograms(ShardState& state, SuspectQueue& suspects,
                                     BatchExecutor& executor, Random& random,
                                     const Oracles& oracles)
    : state_(state), suspects_(suspects), executor_(executor), random_(random) {
  if (state.target().kind == TargetKind::offline) return;
  if (oracles.contains(Oracle::argument_echo)) echoes_.emplace(state.target().dialect);
  if (oracles.contains(Oracle::wrong_code)) generator_.emplace(executor.parser());
  std::ranges::copy_if(all_mutators(), std::back_inserter(equivalent_mutators_),
                       [](const Mutator& mutator) { return mutator.intent == Intent::equivalent; });
}

bool GeneratedPrograms::run_if_due(double search_seconds) {
  const bool is_first_pass = generator_ && next_position() < generator_->end_of_first_pass();
  if (is_first_pass) {
    // A failure is split at once, since the sweep's place moves on only after that.
    if (parts_.empty() && first_pass_seconds_ > tuning.share_for_first_sweep * search_seconds)
      return false;
    const Timer timer(first_pass_seconds_);
    return run_sweep();
  }

  const double sweep_share = generator_ ? tuning.share_for_sweep : 0;
  // Where there is no sweep, the echoes get its share.
  const double echo_share = tuning.share_for_echoes + tuning.share_for_sweep - sweep_share;
  const std::array shares{sweep_share, generator_ ? tuning.share_for_random_programs : 0,
                          echoes_ ? echo_share : 0};
  for (const Source source : {random_programs, sweep, echoes}) {
    if (seconds_.at(source) >= shares.at(source) * (search_seconds - first_pass_seconds_) ||
        shares.at(source) == 0) {
      continue;
    }
    const Timer timer(seconds_.at(source));
    if (source == sweep) return run_sweep();
    state_.announce(source == echoes ? "testing arguments" : "running random programs");
    run_whole(source == echoes ? echoes_->next(random_) : random_program());
    return true;
  }
  return false;
}

generators::AvoidList GeneratedPrograms::avoid_list() {
  generators::AvoidList avoid = avoid_list_of(state_.findings());
  // An operation that keeps failing is avoided too, since each failure costs builds to isolate.
  for (const auto& [name, failures] : failures_by_probe_) {
    if (failures >= tuning.samples_for_a_signature) avoid.push_back({name});
  }
  return avoid;
}

// A new build of the driver is swept again.
std::string GeneratedPrograms::sweep_id(std::uint64_t position) const {
  return hex_hash_of(fmt::format("sweep {} {}", state_.target().build_id, position));
}

// The first that this shard owns and none has run. Those of a shard that ends pass to the others.
std::uint64_t GeneratedPrograms::next_position() {
  if (!parts_.empty()) return position_;
  const auto& checked = state_.stored().checked;
  while (checked.contains(sweep_id(first_open_))) ++first_open_;
  std::uint64_t position = first_open_;
  while (checked.contains(sweep_id(position)) || !state_.owns(sweep_id(position))) ++position;
  return position;
}

bool GeneratedPrograms::run_sweep() {
  state_.announce("sweeping the built-ins");
  if (parts_.empty()) {
    const Timer timer(state_.tally().time["mutating"]);
    position_ = next_position();
    if (auto program = generator_->sweep_program(position_, avoid_list())) {
      parts_.push_back({std::move(*program)});
    }
  }
  if (!parts_.empty()) {
    const Part part = std::move(parts_.front());
    parts_.pop_front();
    run_part(part);
  }
  if (parts_.empty()) state_.append(Checked{sweep_id(position_)}, Durability::cached);
  return true;
}

void GeneratedPrograms::run_part(const Part& part) {
  const TestCase& test = part.program.test();
  const Trial trial = was_lost(test) ? Trial{} : run(test);
  const Outcome& outcome = trial.outcome;
  if (outcome.verdict != Verdict::success || outcome.kind || !outcome.wrong_lines.empty()) {
    auto failure = std::make_shared<std::optional<FailingCase>>();
    if (outcome.kind) *failure = executor_.failure_of(trial, true);
    if (outcome.kind && part.whole) part.whole->reset();
    const std::vector<generators::ProbeProgram> smaller = split_failure(part.program, outcome);
    for (const generators::ProbeProgram& program : smaller) parts_.push_back({program, failure});
    if (smaller.empty()) {
      ++failures_by_probe_[part.program.probes().front().name];
      if (*failure) suspects_.report(**failure);
    }
  }
  // A large program that reaches the short time limit may only need longer.
  const bool is_last_part = parts_.empty() || parts_.front().whole != part.whole;
  if (is_last_part && part.whole && *part.whole && !is_runaway((*part.whole)->outcome)) {
    suspects_.report(**part.whole);
  }
}

// Some are equivalent mutants, which bring gotos, outlined helpers and opaque values.
TestCase GeneratedPrograms::random_program() {
  const Timer timer(state_.tally().time["mutating"]);
  Parser& parser = executor_.parser();
  TestCase test = generator_->random_program(random_, avoid_list());
  if (!random_.chance(tuning.share_of_programs_mutated)) return test;
  const MutationSettings settings{.mutators = equivalent_mutators_,
                                  .steps = static_cast<unsigned>(random_.between(1, 4)),
                                  .with_program = true};
  std::optional<Mutant> mutant = make_mutant({test, parser.parse(test)}, settings, parser, random_);
  if (!mutant || mutant->test.route != Route::source ||
      !is_comparable({mutant->test, mutant->program}, parser)) {
    return test;
  }
  // Its parent is in no corpus.
  mutant->test.parent.clear();
  mutant->test.mutations.clear();
  return mutant->test;
}

// The sweep would otherwise come back to a program that took the machine down.
bool GeneratedPrograms::was_lost(const TestCase& test) const {
  return fs::exists(state_.campaign().case_file(CaseFolder::suspects, case_id(test)));
}

Trial GeneratedPrograms::run(const TestCase& test) {
  Trial trial = executor_.run_generated(test);
  ++state_.tally().verdicts.at(static_cast<std::size_t>(trial.outcome.verdict));
  state_.shard().append_sites(trial.outcome.sites);
  return trial;
}

void GeneratedPrograms::run_whole(const TestCase& test) {
  const Trial trial = run(test);
  if (trial.outcome.kind) suspects_.report(executor_.failure_of(trial, true));
}

}  // namespace clstress
