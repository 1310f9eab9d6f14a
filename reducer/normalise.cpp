// The changes that make a case readable. A failure may depend on any of them, so each is tested.
#include <algorithm>

#include "reducer/passes/candidate_checks.hpp"
#include "reducer/passes/includes.hpp"
#include "reducer/passes/names.hpp"
#include "reducer/passes/unused.hpp"
#include "reducer/phases.hpp"

namespace clstress::reduction {
namespace {

// Macros stay if expanding them would make the source many times larger.
ParsedCase flattened(Reducer& reducer) {
  constexpr std::size_t most_growth = 20;
  const TestCase& test = reducer.current().test;
  const std::filesystem::path& folder = reducer.settings().conditions.folder;
  if (reducer.current().program->diagnosis.gave_up()) return reducer.current();
  TestCase flat = reducer.parser().flatten(test, folder).test;
  const std::size_t had = passes::with_includes_inlined(test, folder).source.size();
  return flat.source.size() > most_growth * had ? reducer.current()
                                                : reducer.parse(std::move(flat));
}

ParsedCase if_no_defect(Reducer& reducer, const ParsedCase& before,
                        const passes::Opportunities& changes) {
  ParsedCase after = reducer.parse(passes::applied(before.test, changes));
  return passes::adds_no_defect(*before.program, *after.program) ? after : before;
}

Rendering formatted(Rendering rendering) { return {true, rendering.guarded}; }

bool normalise_at_once(Reducer& reducer) {
  ParsedCase normalised = flattened(reducer);
  if (normalised.program->diagnosis.gave_up()) return false;
  normalised = if_no_defect(reducer, normalised,
                            passes::unreachable({normalised.test, *normalised.program}, {}));
  if (!reducer.settings().keep_names) {
    normalised = if_no_defect(reducer, normalised,
                              passes::declared_names({normalised.test, *normalised.program}));
  }
  return reducer.try_case(normalised, formatted(reducer.rendering()), "normalising");
}

// Bisects the renamings, to apply all but those that lose the failure.
void rename_some(Reducer& reducer, const TestCase& base, passes::Opportunities& taken,
                 std::span<const passes::Opportunity> offered) {
  if (offered.empty()) return;
  passes::Opportunities both = taken;
  both.insert(both.end(), offered.begin(), offered.end());
  if (reducer.try_case(reducer.parse(passes::applied(base, both)), reducer.rendering(), "names")) {
    taken = std::move(both);
  } else if (offered.size() > 1) {
    rename_some(reducer, base, taken, offered.first(offered.size() / 2));
    rename_some(reducer, base, taken, offered.subspan(offered.size() / 2));
  }
}

// On a GPU an endless loop can freeze the desktop.
bool may_run_unguarded(Reducer& reducer) {
  return reducer.settings().target.kind != TargetKind::gpu ||
         std::ranges::none_of(reducer.current().program->nodes, [](const Node& node) {
           return node.is_loop() || node.kind == Kind::goto_;
         });
}

}  // namespace

void normalise(Reducer& reducer) {
  ReductionState& state = reducer.state();
  const Outcome& failure = state.policy.failure;
  // If it also fails with a guard, the body of no candidate has to run.
  if (failure.stage > Stage::binary && failure.verdict != Verdict::success &&
      failure.kind != FindingKind::wrong_result) {
    reducer.try_case(reducer.current(), {reducer.rendering().formatted, true}, "guard");
  }
  if (normalise_at_once(reducer)) return;
  if (reducer.test().measure_rate(state.history.back().test)) {
    state.rejected_candidates.clear();
    if (normalise_at_once(reducer)) return;
  }
  const TestCase inlined =
      passes::with_includes_inlined(reducer.current().test, reducer.settings().conditions.folder);
  reducer.try_case(reducer.parse(inlined), reducer.rendering(), "includes");
  reducer.try_case(flattened(reducer), reducer.rendering(), "macros");
  if (!reducer.current().program->diagnosis.gave_up()) {
    reducer.try_case(reducer.current(), formatted(reducer.rendering()), "layout");
  }
}

void finish(Reducer& reducer) {
  reducer.try_case(reducer.current(), formatted(reducer.rendering()), "layout");
  if (!reducer.settings().keep_names) {
    const ParsedCase base = reducer.current();
    passes::Opportunities taken;
    rename_some(reducer, base.test, taken, passes::all_names({base.test, *base.program}));
  }
  if (reducer.rendering().guarded && may_run_unguarded(reducer)) {
    reducer.try_case(reducer.current(), {reducer.rendering().formatted, false}, "guard");
  }
}

}  // namespace clstress::reduction
