// What makes a result fit for a person. A failure may depend on any of it, so each is tested.
#include <algorithm>

#include "reducer/passes/includes.hpp"
#include "reducer/passes/names.hpp"
#include "reducer/passes/standards.hpp"
#include "reducer/passes/unused.hpp"
#include "reducer/phases.hpp"

namespace clstress::reduction {
namespace {

// Macros that multiply the text are better reduced as they are.
ParsedCase flattened(Workbench& bench) {
  constexpr std::size_t most_growth = 20;
  const TestCase& test = bench.current().test;
  const std::filesystem::path& folder = bench.settings().conditions.folder;
  if (bench.current().program->diagnosis.gave_up()) return bench.current();
  TestCase flat = bench.parser().flatten(test, folder).test;
  const std::size_t had = passes::with_includes_inlined(test, folder).source.size();
  return flat.source.size() > most_growth * had ? bench.current() : bench.parse(std::move(flat));
}

ParsedCase if_sound(Workbench& bench, const ParsedCase& before,
                    const passes::Opportunities& changes) {
  ParsedCase after = bench.parse(passes::applied(before.test, changes));
  return passes::is_as_sound(*before.program, *after.program) ? after : before;
}

Dress formatted(Dress dress) { return {true, dress.guarded}; }

bool tidy_at_once(Workbench& bench) {
  ParsedCase neat = flattened(bench);
  if (neat.program->diagnosis.gave_up()) return false;
  neat = if_sound(bench, neat, passes::unreachable({neat.test, *neat.program}, {}));
  if (!bench.settings().keep_names) {
    neat = if_sound(bench, neat, passes::declared_names({neat.test, *neat.program}));
  }
  return bench.take(neat, formatted(bench.dress()), "tidying");
}

// Halves the renamings until it finds those that the failure forbids.
void rename_some(Workbench& bench, const TestCase& base, passes::Opportunities& taken,
                 std::span<const passes::Opportunity> offered) {
  if (offered.empty()) return;
  passes::Opportunities both = taken;
  both.insert(both.end(), offered.begin(), offered.end());
  if (bench.take(bench.parse(passes::applied(base, both)), bench.dress(), "names")) {
    taken = std::move(both);
  } else if (offered.size() > 1) {
    rename_some(bench, base, taken, offered.first(offered.size() / 2));
    rename_some(bench, base, taken, offered.subspan(offered.size() / 2));
  }
}

// On a GPU an endless loop can freeze the desktop.
bool may_run_unguarded(Workbench& bench) {
  return bench.settings().target.kind != TargetKind::gpu ||
         std::ranges::none_of(bench.current().program->nodes, [](const Node& node) {
           return node.is_loop() || node.kind == Kind::goto_;
         });
}

}  // namespace

void tidy(Workbench& bench) {
  ReductionState& state = bench.state();
  const Outcome& failure = state.method.failure;
  // If the compiler is at fault, no candidate need ever run.
  if (failure.stage > Stage::binary && failure.verdict != Verdict::success) {
    bench.take(bench.current(), {bench.dress().formatted, true}, "guard");
  }
  // The user has vouched for the input alone, so the oracles do without that if they can.
  if (failure.kind == FindingKind::wrong_result && bench.current().test.assume_defined) {
    ParsedCase unvouched = bench.current();
    unvouched.test.assume_defined = false;
    bench.take(unvouched, bench.dress(), "vouching");
  }
  if (tidy_at_once(bench)) return;
  if (bench.judge().measure_rate(state.trail.back().test)) {
    state.refuted.clear();
    if (tidy_at_once(bench)) return;
  }
  const TestCase inlined =
      passes::with_includes_inlined(bench.current().test, bench.settings().conditions.folder);
  bench.take(bench.parse(inlined), bench.dress(), "includes");
  bench.take(flattened(bench), bench.dress(), "macros");
  if (!bench.current().program->diagnosis.gave_up()) {
    bench.take(bench.current(), formatted(bench.dress()), "layout");
  }
}

void polish(Workbench& bench) {
  bench.take(bench.current(), formatted(bench.dress()), "layout");
  if (!bench.settings().keep_names) {
    const ParsedCase base = bench.current();
    passes::Opportunities taken;
    rename_some(bench, base.test, taken, passes::all_names({base.test, *base.program}));
  }
  if (bench.dress().guarded && may_run_unguarded(bench)) {
    bench.take(bench.current(), {bench.dress().formatted, false}, "guard");
  }
}

}  // namespace clstress::reduction
