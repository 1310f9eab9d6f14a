#include "reducer/workbench.hpp"

#include <algorithm>
#include <set>

#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "language/guard.hpp"
#include "reducer/passes/standards.hpp"
#include "reducer/passes/unused.hpp"

namespace clstress::reduction {
namespace {

// Edits leave blanks behind, which must not make one candidate look like two.
std::uint64_t id_of(TestCase test, Dress dress) {
  std::string text = fmt::format("{} {} {} ", dress.formatted, dress.guarded, test.assume_defined);
  const bool lines_matter = !dress.formatted || contains(test.source, "#");
  for (const std::string_view line : split(test.source, '\n')) {
    for (const Token& token : tokenize(line)) text.append(token.text).append(" ");
    if (lines_matter && !text.ends_with('\n')) text += '\n';
  }
  test.source = std::move(text);
  return hash_of(case_id(test));
}

bool runs_kernels(const ReduceSettings& settings, const Outcome& failure) {
  return settings.conditions.depth == Depth::launch &&
         (failure.stage > Stage::binary || failure.verdict == Verdict::success);
}

}  // namespace

Workbench::Workbench(const ReduceSettings& settings, std::shared_ptr<ReductionState> state)
    : settings_(settings),
      state_(std::move(state)),
      judge_(settings, state_->method),
      parser_(settings.target.dialect),
      current_(parse(state_->trail.back().plain)) {}

Reduction Workbench::best() const {
  const auto proven = std::find_if(
      state_->trail.rbegin(), state_->trail.rend(),
      [&](const Milestone& milestone) { return !is_hang() || milestone.proof > Proof::quick; });
  return {proven->test, proven->outcome, judge_.tests(), false, state_};
}

ParsedCase Workbench::parse(TestCase test) {
  TestCase strict = test;
  if (runs_kernels(settings_, state_->method.failure))
    strict.options += passes::unset_value_warnings;
  return {std::move(test), parser_.parse(strict, settings_.conditions.folder)};
}

ParsedCase Workbench::swept(ParsedCase edited) {
  std::set<std::string> spared;
  for (const passes::Opportunity& idle : passes::unused({current_.test, *current_.program})) {
    spared.insert(idle.label);
  }
  while (edited.program->diagnosis.compiles() || !current_.program->diagnosis.compiles()) {
    TestCase next =
        passes::applied(edited.test, passes::unreachable({edited.test, *edited.program}, spared));
    if (next.source.size() >= edited.test.source.size()) break;
    ParsedCase smaller = parse(std::move(next));
    if (!passes::is_as_sound(*edited.program, *smaller.program)) break;
    edited = std::move(smaller);
  }
  return edited;
}

bool Workbench::is_sound(const ParsedCase& edited, Dress dress) const {
  throw_if_interrupted();
  if (steady_now() >= settings_.conditions.deadline) throw Interrupted();
  const bool runs = !dress.guarded && runs_kernels(settings_, state_->method.failure);
  return passes::is_as_sound(*current_.program, *edited.program) &&
         (!runs ||
          passes::endless_loops(*edited.program) <= passes::endless_loops(*current_.program));
}

std::optional<Candidate> Workbench::candidate(ParsedCase edited, Dress dress) {
  const std::uint64_t id = id_of(edited.test, dress);
  if (state_->refuted.contains(id) || !is_sound(edited, dress)) return std::nullopt;
  std::optional<TestCase> test =
      dress.guarded ? with_guard(edited.test, *edited.program) : edited.test;
  if (!test) return std::nullopt;
  if (dress.formatted) test->source = std::string(trim(parser_.format(test->source))) + "\n";
  return Candidate{std::move(edited), dress, std::move(*test), id};
}

std::optional<std::size_t> Workbench::take_first(std::span<const Candidate> candidates,
                                                 std::string_view pass) {
  std::vector<const TestCase*> tests;
  for (const Candidate& candidate : candidates) tests.push_back(&candidate.test);
  const bool is_short = judge_.limit() < settings_.conditions.limits.timeout;
  std::vector<std::optional<Outcome>> failures = judge_.try_out(tests);
  std::size_t index = 0;
  for (; index < failures.size() && !failures[index]; ++index) {
    state_->refuted.insert(candidates[index].id);
  }
  if (index < failures.size()) {
    advance(candidates[index], *failures[index], is_short ? Proof::quick : Proof::full);
  }
  report(pass);
  if (index == failures.size()) return std::nullopt;

  // Confirming takes no more than a fifth of the time.
  state_->unconfirmed_seconds += judge_.limit();
  if (is_hang() && state_->unconfirmed_seconds > 4 * settings_.conditions.limits.timeout) {
    confirm(Proof::full);
  }
  return index;
}

bool Workbench::take(ParsedCase edited, Dress dress, std::string_view pass) {
  const std::optional<Candidate> next = candidate(std::move(edited), dress);
  if (!next) return false;
  if (next->test != state_->trail.back().test) return take_first({&*next, 1}, pass).has_value();
  current_ = next->plain;
  state_->trail.back().plain = current_.test;
  state_->trail.back().dress = dress;
  return true;
}

bool Workbench::take_if_lasting(const Candidate& candidate, std::string_view pass) {
  report(pass);
  std::optional<Outcome> outcome = judge_.confirm(candidate.test, state_->method.endurance);
  if (outcome) advance(candidate, std::move(*outcome), Proof::lasting);
  if (!outcome) state_->refuted.insert(candidate.id);
  return outcome.has_value();
}

void Workbench::advance(const Candidate& candidate, Outcome outcome, Proof proof) {
  state_->trail.push_back(
      {candidate.plain.test, candidate.dress, candidate.test, std::move(outcome), proof});
  current_ = candidate.plain;
  if (!is_hang() || proof > Proof::quick) publish();
}

bool Workbench::confirm(Proof proof) {
  state_->unconfirmed_seconds = 0;
  const bool stands = prove(state_->trail.back(), proof);
  if (!stands) go_back(proof);
  publish();
  return stands;
}

bool Workbench::prove(Milestone& milestone, Proof proof) {
  if (milestone.proof >= proof) return true;
  report("confirming");
  const double factor = is_hang() && proof == Proof::lasting ? state_->method.endurance : 1;
  std::optional<Outcome> outcome = judge_.confirm(milestone.test, factor);
  if (!outcome) return false;
  milestone.outcome = std::move(*outcome);
  milestone.proof = proof;
  return true;
}

void Workbench::go_back(Proof proof) {
  std::vector<Milestone>& trail = state_->trail;
  if (!is_hang() && judge_.measure_rate(trail.front().test)) {
    state_->refuted.clear();
    state_->settled.clear();
    return;
  }
  std::size_t good = trail.size() - 1;
  while (good > 0 && trail[good].proof < proof) --good;
  for (std::size_t bad = trail.size() - 1; bad > good + 1;) {
    const std::size_t middle = (good + bad) / 2;
    (prove(trail[middle], proof) ? good : bad) = middle;
  }
  if (good == 0 && (trail.size() == 1 || !prove(trail.front(), proof))) {
    if (!is_hang() || state_->method.endurance == 1) throw Unrepeatable();
    log::warning("the input ends within {} times the limit, so its result may too",
                 state_->method.endurance);
    state_->method.endurance = 1;
    return;
  }
  state_->refuted.insert(id_of(trail[good + 1].plain, trail[good + 1].dress));
  trail.resize(good + 1);
  current_ = parse(trail.back().plain);
  state_->settled.clear();
  state_->is_tidy = good > 0;
  judge_.grow_stricter();
}

void Workbench::report(std::string_view pass) const {
  if (!settings_.on_progress) return;
  const Milestone& last = state_->trail.back();
  settings_.on_progress({last.test, last.outcome, judge_.tests()}, std::string(pass));
}

void Workbench::publish() const {
  if (settings_.on_better) settings_.on_better(best());
}

}  // namespace clstress::reduction
