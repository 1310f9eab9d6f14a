#include "reducer/judge.hpp"

#include <algorithm>

#include "core/failure_rate.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "signatures/signature.hpp"

namespace clstress::reduction {
namespace {

constexpr double least_limit = 0.25;

// Going further would only cost time, and run the candidates that do not fail.
Depth depth_to_reach(const Outcome& failure, Depth asked) {
  if (failure.verdict == Verdict::success) return asked;
  if (failure.stage == Stage::build) return Depth::build;
  return failure.stage == Stage::binary ? std::min(asked, Depth::binary) : asked;
}

}  // namespace

unsigned repeats_for(unsigned failed, unsigned runs) {
  constexpr unsigned most_repeats = 100;
  return failed >= runs ? 1 : std::clamp(runs_to_meet(failed, runs, 0.05), 2U, most_repeats);
}

Judge::Judge(const ReduceSettings& settings, Method& method)
    : settings_(settings),
      method_(method),
      conditions_(settings.conditions),
      cheapest_depth_(depth_to_reach(method.failure, settings.conditions.depth)),
      testers_(settings) {}

double Judge::limit() const {
  constexpr double least_for_a_crash = 5;
  const double full = conditions_.limits.timeout;
  if (!settings_.test_command.empty()) return full;
  if (!is_runaway(method_.failure)) {
    return std::min(full, least_for_a_crash + 10 * method_.failure.cpu_seconds);
  }
  return std::min(lasting_limit(),
                  std::max(method_.short_limit, std::min(full, 2 * method_.passing_time)));
}

Outcome Judge::run(Tester& tester, const TestCase& test, double limit, bool confirming) {
  throw_if_interrupted();
  if (steady_now() >= conditions_.deadline) throw Interrupted();
  Conditions conditions = conditions_;
  if (!confirming) conditions.depth = cheapest_depth_;
  conditions.limits.timeout = limit;
  ++tests_;
  Outcome outcome = tester.run(test, conditions, confirming ? Restarts::fresh : method_.worker);
  log::debug("{} bytes, {:.2f} of {:.2f} s: {} {}", test.source.size(), outcome.cpu_seconds, limit,
             name_of(outcome.verdict), signature_text(outcome.signature));
  return outcome;
}

// A case that is cut off somewhere new may only be slow, or not yet have got to the place.
Judge::Answer Judge::ask(Tester& tester, const TestCase& test) {
  const double full = conditions_.limits.timeout;
  Answer answer{.limit = limit()};
  for (unsigned runs = 0; runs < method_.repeats;) {
    answer.outcome = run(tester, test, answer.limit);
    const Outcome& outcome = answer.outcome;
    if (is_the_failure(outcome)) break;
    if (outcome.kind && outcome.verdict == Verdict::hang && answer.limit < full &&
        !is_known_other(outcome)) {
      answer.limit = std::min(full, 3 * answer.limit);
    } else {
      ++runs;
    }
  }
  return answer;
}

std::vector<std::optional<Outcome>> Judge::try_out(std::span<const TestCase* const> tests) {
  std::vector<Answer> answers(tests.size());
  testers_.run_on(tests.size(),
                  [&](Tester& tester, std::size_t i) { answers[i] = ask(tester, *tests[i]); });
  std::vector<std::optional<Outcome>> failures(tests.size());
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const Outcome& outcome = answers[i].outcome;
    if (is_the_failure(outcome)) {
      failures[i] = outcome;
    } else if (outcome.kind) {
      note_other(*tests[i], answers[i]);
    } else if (outcome.verdict == Verdict::success) {
      method_.passing_time = std::max(outcome.cpu_seconds, method_.passing_time / 2);
    }
  }
  return failures;
}

std::optional<Outcome> Judge::confirm(const TestCase& test, double factor) {
  const unsigned runs = method_.repeats == 1 ? 1 : 3 * method_.repeats;
  for (unsigned i = 0; i < runs; ++i) {
    Outcome outcome = run(testers_.first(), test, factor * conditions_.limits.timeout, true);
    if (is_the_failure(outcome)) return outcome;
    // Given longer, a compile that is merely very slow in one place gets stuck in the next.
    if (factor > 1 && outcome.kind && is_runaway(outcome)) return confirm(test, 1);
  }
  return std::nullopt;
}

void Judge::calibrate(const TestCase& failing) {
  if (!is_runaway(method_.failure) || method_.short_limit > 0) return;
  const double full = conditions_.limits.timeout;
  const TestCase idle{.source = "kernel void k(global int* p) { *p = 0; }\n",
                      .options = failing.options,
                      .route = failing.route};
  double limit = least_limit + 1.5 * run(testers_.first(), idle, full).cpu_seconds;
  while (limit < full) {
    const Outcome outcome = run(testers_.first(), failing, limit);
    if (is_the_failure(outcome) || !is_runaway(outcome)) break;
    limit *= 1.6;
  }
  method_.short_limit = std::min(limit, full);
}

bool Judge::measure_rate(const TestCase& failing) {
  constexpr unsigned steady = 4;
  constexpr unsigned enough = 12;
  constexpr unsigned most_runs = 30;
  if (method_.rate_is_known) return false;
  const auto fails = [&] { return is_the_failure(run(testers_.first(), failing, limit())); };
  unsigned failed = 0;
  while (failed < steady && fails()) ++failed;
  method_.rate_is_known = failed == steady;
  if (failed == steady) return false;

  method_.worker = Restarts::fresh;
  failed = 0;
  unsigned runs = 0;
  for (; runs < most_runs && (failed < steady || runs < enough); ++runs) failed += fails() ? 1 : 0;
  if (failed == 0) throw Unrepeatable();
  method_.rate_is_known = true;
  method_.repeats = repeats_for(failed, runs);
  log::info("the case fails in {} of {} fresh workers", failed, runs);
  return true;
}

void Judge::grow_stricter() {
  method_.short_limit = 4 * limit();
  if (!is_runaway(method_.failure)) method_.worker = Restarts::fresh;
}

bool Judge::is_the_failure(const Outcome& outcome) const {
  if (settings_.any_fatal_signal && is_fatal_signal(outcome)) return true;
  return outcome.kind && same_failure(outcome, method_.failure);
}

bool Judge::is_known_other(const Outcome& outcome) const {
  return std::ranges::any_of(method_.others,
                             [&](const Outcome& other) { return same_failure(outcome, other); });
}

void Judge::note_other(const TestCase& test, const Answer& answer) {
  if (is_known_other(answer.outcome)) return;
  method_.others.push_back(answer.outcome);
  if (settings_.on_other_failure) settings_.on_other_failure(test, answer.outcome);
}

}  // namespace clstress::reduction
