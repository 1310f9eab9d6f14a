// Keeps the reduction of a wrong result to the value that was found wrong.
#include <algorithm>

#include "reducer/executed_code.hpp"
#include "reducer/phases.hpp"

namespace clstress::reduction {
namespace {

// One test usually does it, since the oracle names the line of the wrong store.
void remove_stores_but_on(std::uint32_t line, Reducer& reducer) {
  // That line number refers to the formatted source, so this makes it current, without a test.
  const AcceptedCase last = reducer.state().history.back();
  if (line == 0 || last.rendering.guarded ||
      !reducer.try_case(reducer.parse(last.test), last.rendering, "stores")) {
    return;
  }
  const ParsedCase current = reducer.current();
  const auto line_at = [&](std::uint32_t offset) {
    return 1 + std::ranges::count(std::string_view(current.test.source).substr(0, offset), '\n');
  };
  passes::Opportunities stores = passes::global_stores({current.test, *current.program});
  std::erase_if(stores, [&](const passes::Opportunity& store) {
    return line_at(store.site.begin) <= line && line <= line_at(store.site.end);
  });
  reducer.try_case(
      reducer.without_newly_unused(reducer.parse(passes::applied(current.test, stores))),
      last.rendering, "stores");
}

bool can_use_executor(Reducer& reducer) {
  const TestPolicy& policy = reducer.state().policy;
  return policy.failure.kind == FindingKind::wrong_result && !policy.uses_expect &&
         !reducer.rendering().guarded;
}

}  // namespace

void drop_assumptions(Reducer& reducer) {
  TestPolicy& policy = reducer.state().policy;
  if (policy.failure.kind != FindingKind::wrong_result || policy.uses_expect) return;
  const ParsedCase input = reducer.current();
  ParsedCase edited = input;
  for (auto& [name, argument] : edited.test.launch.arguments) {
    argument.expect.clear();
    argument.tolerance = 0;
  }
  const bool has_expect = edited.test != input.test;
  edited.test.assume_defined = false;
  if (reducer.try_case(edited, reducer.rendering(), "assumptions") || !has_expect) return;
  // Expected values also assert that the launch is defined, so compilers can be compared.
  edited.test.assume_defined = true;
  if (reducer.try_case(edited, reducer.rendering(), "assumptions")) return;
  policy.uses_expect = policy.failure.mismatch.has_value();
  policy.same_value = policy.failure.mismatch;
  policy.skips_witnesses = false;
}

void isolate_wrong_value(Reducer& reducer) {
  ReductionState& state = reducer.state();
  const std::optional<Mismatch> wrong = state.history.back().outcome.mismatch;
  if (!wrong || state.policy.uses_expect) return;
  state.policy.same_value = wrong;
  remove_stores_but_on(wrong->line, reducer);
  if (state.history.back().outcome.wrong_lines.size() > 1) {
    search(reducer, {{{"global_stores", passes::global_stores}}, passes::RemoveUnused::yes, 0.5},
           true);
  }
  // From here on the value may change, so what was rejected for changing it gets another test.
  state.policy.same_value.reset();
  state.rejected_candidates.clear();
}

void slice(Reducer& reducer) {
  if (!can_use_executor(reducer)) return;
  const passes::Pass unexecuted = unexecuted_code(reducer);
  const passes::Pass dead{"dead_stores", passes::dead_stores};
  // None of these changes what the launch stores, so one test usually does for all.
  ParsedCase sliced = reducer.current();
  for (const passes::Pass& pass : {unexecuted,
                                   dead,
                                   {"parameters", passes::parameters},
                                   {"punctuation", passes::punctuation}}) {
    sliced = reducer.without_newly_unused(reducer.with_all_of(pass, sliced));
  }
  if (reducer.try_case(sliced, reducer.rendering(), "slicing")) return;
  for (const passes::Pass& pass : {dead, unexecuted}) {
    search(reducer, {{pass}, passes::RemoveUnused::yes, 1}, true);
  }
}

void use_known_values(Reducer& reducer) {
  if (!can_use_executor(reducer)) return;
  search(reducer, {{{"arguments", passes::arguments}}, passes::RemoveUnused::yes, 1}, true);
  search(reducer, {{known_values(reducer)}, passes::RemoveUnused::yes, 1}, true);
}

}  // namespace clstress::reduction
