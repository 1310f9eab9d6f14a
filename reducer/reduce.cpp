#include "reducer/reduce.hpp"

#include <algorithm>

#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "language/guard.hpp"
#include "reducer/phases.hpp"
#include "signatures/signature.hpp"

namespace clstress {
namespace reduction {
namespace {

std::shared_ptr<ReductionState> state_for(const TestCase& failing, const Outcome& failure,
                                          const ReduceSettings& settings) {
  const auto is_given = [id = case_id(failing)](const Milestone& milestone) {
    return case_id(milestone.test) == id;
  };
  if (settings.resume && same_failure(settings.resume->method.failure, failure) &&
      std::ranges::any_of(settings.resume->trail, is_given)) {
    return settings.resume;
  }
  auto state = std::make_shared<ReductionState>();
  state->trail.push_back(
      {without_guard(failing), {.guarded = is_guarded(failing)}, failing, failure, Proof::full});
  state->method = {.failure = failure,
                   .repeats = repeats_for(settings.failed, settings.runs),
                   .rate_is_known = settings.failed < settings.runs};
  if (state->method.rate_is_known) state->method.worker = Restarts::fresh;
  return state;
}

// Goes round the steps until each has had its turn since the last gain. True if there was one.
bool cycle(Workbench& bench, const std::vector<passes::Step>& steps, bool is_first) {
  bool gained = false;
  for (std::size_t turn = 0, idle = 0; idle < steps.size(); ++turn) {
    const std::shared_ptr<const Program> before = bench.current().program;
    search(bench, steps[turn % steps.size()], is_first && turn < steps.size());
    idle = bench.current().program == before ? idle + 1 : 0;
    gained |= idle == 0;
  }
  return gained;
}

void search_until_stuck(Workbench& bench) {
  cycle(bench, passes::steps(), true);
  while (cycle(bench, passes::last_resorts(), true) && cycle(bench, passes::steps(), false)) {
  }
}

void reduce_fully(Workbench& bench) {
  ReductionState& state = bench.state();
  bench.judge().calibrate(state.trail.back().test);
  do {
    if (!state.is_tidy) {
      undo_mutations(bench);
      tidy(bench);
      state.is_tidy = true;
    }
    do {
      search_until_stuck(bench);
      polish(bench);
    } while (bench.is_hang() && thin_repeats(bench));
  } while (!bench.confirm(Proof::lasting));
}

// False when time ran out first.
bool reduce_in_time(Workbench& bench) {
  // What the short limit has gained counts only once it is confirmed, so time is set aside.
  const double deadline = bench.settings().conditions.deadline;
  const double reserve = bench.is_hang() ? 1.3 * bench.state().method.failure.seconds : 0;
  try {
    bench.judge().set_deadline(deadline - std::min(reserve, 0.75 * (deadline - steady_now())));
    reduce_fully(bench);
    return true;
  } catch (const Interrupted&) {
    bench.judge().set_deadline(deadline);
    if (bench.is_hang()) bench.confirm(Proof::full);
    return false;
  }
}

}  // namespace
}  // namespace reduction

Reduction reduce(const TestCase& failing, const Outcome& failure, const ReduceSettings& settings) {
  std::optional<reduction::Workbench> bench;
  bool complete = false;
  try {
    bench.emplace(settings, reduction::state_for(failing, failure, settings));
    bench->judge().set_first_source(failing.source);
    complete = reduction::reduce_in_time(*bench);
  } catch (const reduction::Unrepeatable&) {
    log::warning("the input no longer fails, so it is left as it was");
    Reduction unchanged{failing, failure, bench->judge().tests()};
    if (settings.on_better) settings.on_better(unchanged);
    return unchanged;
  } catch (const Interrupted&) {
    if (!bench) return {failing, failure};
  }
  Reduction result = bench->best();
  result.complete = complete;
  return result;
}

}  // namespace clstress
