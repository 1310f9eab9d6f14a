// The changes that make a case readable. A failure may depend on any of them, so each is tested.
#include <algorithm>

#include "reducer/passes/editing.hpp"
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

Rendering formatted(Rendering rendering) { return {true, rendering.guarded}; }

// The kernel that was being launched; empty if the failure names none.
std::string failing_kernel(Reducer& reducer) {
  const Outcome& outcome = reducer.state().history.back().outcome;
  return outcome.mismatch ? outcome.mismatch->kernel : outcome.kernel;
}

passes::Pass other_kernels(const std::string& kept) {
  return {"kernels", [kept](const passes::PassInput& input) {
            passes::Opportunities removals;
            for (const Node* node : input.program.unit().children) {
              if (node->kind == Kind::function && node->target->is_kernel && node->editable &&
                  node->name != kept && node->target->uses.empty()) {
                removals.push_back({{passes::erase(node->range)}});
              }
            }
            return removals;
          }};
}

// With the name of a kernel, the others go too.
bool normalise_at_once(Reducer& reducer, const std::string& only_kernel = "") {
  ParsedCase normalised = flattened(reducer);
  if (normalised.program->diagnosis.gave_up()) return false;
  const auto apply = [&](const passes::Pass& pass) {
    normalised = reducer.with_all_of(pass, normalised);
  };
  if (!only_kernel.empty()) apply(other_kernels(only_kernel));
  apply({"unused", [](const passes::PassInput& input) { return passes::unreachable(input, {}); }});
  if (!reducer.settings().keep_names) apply({"names", passes::declared_names});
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

// Without its guard the body runs, so it must be one that a sound driver runs to its end. On a GPU
// a loop that the driver gets wrong can freeze the desktop.
void remove_guard(Reducer& reducer) {
  const bool has_loop = std::ranges::any_of(reducer.current().program->nodes, [](const Node& node) {
    return node.is_loop() || node.kind == Kind::goto_;
  });
  if (has_loop && reducer.settings().target.kind == TargetKind::gpu) return;
  std::vector<ParsedCase> launches{reducer.current()};
  if (!launches.front().test.launch.load) {
    // One work-item has no races, and reaches each barrier together with itself.
    Launch& single = launches.emplace_back(reducer.current()).test.launch;
    single.global = {1};
    single.local = single.offset = {};
  }
  for (const ParsedCase& launched : launches) {
    if (reducer.soundness_of(launched) >= (has_loop ? Soundness::sound : Soundness::unknown) &&
        reducer.try_case(launched, {reducer.rendering().formatted, false}, "guard")) {
      return;
    }
  }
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
  const std::string kernel = failing_kernel(reducer);
  if ((!kernel.empty() && normalise_at_once(reducer, kernel)) || normalise_at_once(reducer)) return;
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
  if (reducer.rendering().guarded) remove_guard(reducer);
}

}  // namespace clstress::reduction
