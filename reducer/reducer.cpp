#include "reducer/reducer.hpp"

#include <algorithm>
#include <set>

#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "language/guard.hpp"
#include "reducer/passes/candidate_checks.hpp"
#include "reducer/passes/unused.hpp"

namespace clstress::reduction {
namespace {

// Ignores the whitespace that edits leave behind, so that equal candidates have equal ids.
std::uint64_t id_of(TestCase test, Rendering rendering) {
  std::string text =
      fmt::format("{} {} {} ", rendering.formatted, rendering.guarded, test.assume_defined);
  const bool lines_matter = !rendering.formatted || contains(test.source, "#");
  for (const std::string_view line : split(test.source, '\n')) {
    for (const Token& token : tokenize(line)) text.append(token.text).append(" ");
    if (lines_matter && !text.ends_with('\n')) text += '\n';
  }
  test.source = std::move(text);
  return hash_of(case_id(test));
}

// `key` is "NAME" or "KERNEL.NAME".
bool has_argument(const Program& program, const std::string& key) {
  return std::ranges::any_of(program.kernels, [&](const KernelSignature& kernel) {
    return std::ranges::any_of(kernel.arguments, [&](const KernelArgument& argument) {
      return key == argument.name || key == kernel.name + "." + argument.name;
    });
  });
}

bool runs_kernels(const ReduceSettings& settings, const Outcome& failure) {
  return settings.conditions.depth == Depth::launch &&
         (failure.stage > Stage::binary || failure.verdict == Verdict::success);
}

}  // namespace

Reducer::Reducer(const ReduceSettings& settings, std::shared_ptr<ReductionState> state)
    : settings_(settings),
      state_(std::move(state)),
      test_(settings, state_->policy),
      parser_(settings.target.dialect),
      current_(parse(state_->history.back().plain)) {}

Reduction Reducer::best() const {
  const auto confirmed = std::find_if(
      state_->history.rbegin(), state_->history.rend(), [&](const AcceptedCase& accepted) {
        return !is_hang() || accepted.confirmed > Confirmed::short_limit;
      });
  return {confirmed->test, confirmed->outcome, test_.tests(), false, state_};
}

ParsedCase Reducer::parse(TestCase test) {
  TestCase strict = test;
  if (runs_kernels(settings_, state_->policy.failure))
    strict.options += passes::unset_value_warnings;
  std::shared_ptr<const Program> program = parser_.parse(strict, settings_.conditions.folder);
  if (program->diagnosis.compiles()) {
    std::erase_if(test.launch.arguments,
                  [&](const auto& argument) { return !has_argument(*program, argument.first); });
  }
  return {std::move(test), std::move(program)};
}

ParsedCase Reducer::without_newly_unused(ParsedCase edited) {
  std::set<std::string> kept;
  for (const passes::Opportunity& declaration :
       passes::unused({current_.test, *current_.program})) {
    kept.insert(declaration.label);
  }
  while (edited.program->diagnosis.compiles() || !current_.program->diagnosis.compiles()) {
    TestCase next =
        passes::applied(edited.test, passes::unreachable({edited.test, *edited.program}, kept));
    if (next.source.size() >= edited.test.source.size()) break;
    ParsedCase smaller = parse(std::move(next));
    if (!passes::adds_no_defect(*edited.program, *smaller.program)) break;
    edited = std::move(smaller);
  }
  return edited;
}

bool Reducer::adds_no_defect(const ParsedCase& edited, Rendering rendering) const {
  throw_if_interrupted();
  if (steady_now() >= settings_.conditions.deadline) throw Interrupted();
  const bool runs = !rendering.guarded && runs_kernels(settings_, state_->policy.failure);
  return passes::adds_no_defect(*current_.program, *edited.program) &&
         (!runs ||
          passes::endless_loops(*edited.program) <= passes::endless_loops(*current_.program));
}

std::optional<Candidate> Reducer::candidate(ParsedCase edited, Rendering rendering) {
  const std::uint64_t id = id_of(edited.test, rendering);
  if (state_->rejected_candidates.contains(id) || !adds_no_defect(edited, rendering))
    return std::nullopt;
  std::optional<TestCase> test =
      rendering.guarded ? with_guard(edited.test, *edited.program) : edited.test;
  if (!test) return std::nullopt;
  if (rendering.formatted) test->source = std::string(trim(parser_.format(test->source))) + "\n";
  return Candidate{std::move(edited), rendering, std::move(*test), id};
}

std::optional<std::size_t> Reducer::accept_first(std::span<const Candidate> candidates,
                                                 std::string_view pass) {
  std::vector<const TestCase*> tests;
  for (const Candidate& candidate : candidates) tests.push_back(&candidate.test);
  const bool is_short = test_.limit() < settings_.conditions.limits.timeout;
  std::vector<std::optional<Outcome>> failures = test_.run_candidates(tests);
  std::size_t index = 0;
  for (; index < failures.size() && !failures[index]; ++index) {
    state_->rejected_candidates.insert(candidates[index].id);
  }
  if (index < failures.size()) {
    advance(candidates[index], *failures[index],
            is_short ? Confirmed::short_limit : Confirmed::full_limit);
  }
  report(pass);
  if (index == failures.size()) return std::nullopt;

  // This keeps confirmations to about a fifth of the time.
  state_->unconfirmed_seconds += test_.limit();
  if (is_hang() && state_->unconfirmed_seconds > 4 * settings_.conditions.limits.timeout) {
    confirm(Confirmed::full_limit);
  }
  return index;
}

bool Reducer::try_case(ParsedCase edited, Rendering rendering, std::string_view pass) {
  const std::optional<Candidate> next = candidate(std::move(edited), rendering);
  if (!next) return false;
  if (next->test != state_->history.back().test) return accept_first({&*next, 1}, pass).has_value();
  current_ = next->plain;
  state_->history.back().plain = current_.test;
  state_->history.back().rendering = rendering;
  return true;
}

bool Reducer::accept_if_confirmed(const Candidate& candidate, std::string_view pass) {
  report(pass);
  std::optional<Outcome> outcome = test_.confirm(candidate.test, state_->policy.hang_factor);
  if (outcome) advance(candidate, std::move(*outcome), Confirmed::fresh_worker);
  if (!outcome) state_->rejected_candidates.insert(candidate.id);
  return outcome.has_value();
}

void Reducer::advance(const Candidate& candidate, Outcome outcome, Confirmed confirmed) {
  state_->history.push_back(
      {candidate.plain.test, candidate.rendering, candidate.test, std::move(outcome), confirmed});
  current_ = candidate.plain;
  if (!is_hang() || confirmed > Confirmed::short_limit) publish();
}

bool Reducer::confirm(Confirmed confirmed) {
  state_->unconfirmed_seconds = 0;
  const bool still_fails = confirm_case(state_->history.back(), confirmed);
  if (!still_fails) roll_back(confirmed);
  publish();
  return still_fails;
}

bool Reducer::confirm_case(AcceptedCase& accepted, Confirmed confirmed) {
  if (accepted.confirmed >= confirmed) return true;
  report("confirming");
  const double factor =
      is_hang() && confirmed == Confirmed::fresh_worker ? state_->policy.hang_factor : 1;
  std::optional<Outcome> outcome = test_.confirm(accepted.test, factor);
  if (!outcome) return false;
  accepted.outcome = std::move(*outcome);
  accepted.confirmed = confirmed;
  return true;
}

void Reducer::roll_back(Confirmed confirmed) {
  std::vector<AcceptedCase>& history = state_->history;
  if (!is_hang() && test_.measure_rate(history.front().test)) {
    state_->rejected_candidates.clear();
    state_->rejected_edits.clear();
    return;
  }
  std::size_t good = history.size() - 1;
  while (good > 0 && history[good].confirmed < confirmed) --good;
  for (std::size_t bad = history.size() - 1; bad > good + 1;) {
    const std::size_t middle = (good + bad) / 2;
    (confirm_case(history[middle], confirmed) ? good : bad) = middle;
  }
  if (good == 0 && (history.size() == 1 || !confirm_case(history.front(), confirmed))) {
    if (!is_hang() || state_->policy.hang_factor == 1) throw Unrepeatable();
    log::warning("the input ends within {} times the limit, so its result may too",
                 state_->policy.hang_factor);
    state_->policy.hang_factor = 1;
    return;
  }
  state_->rejected_candidates.insert(id_of(history[good + 1].plain, history[good + 1].rendering));
  history.resize(good + 1);
  current_ = parse(history.back().plain);
  state_->rejected_edits.clear();
  state_->is_normalised = good > 0;
  test_.tighten();
}

void Reducer::report(std::string_view pass) const {
  if (!settings_.on_progress) return;
  const AcceptedCase& last = state_->history.back();
  settings_.on_progress({last.test, last.outcome, test_.tests()}, std::string(pass));
}

void Reducer::publish() const {
  if (settings_.on_better) settings_.on_better(best());
}

}  // namespace clstress::reduction
