// parent + (a, b, c)  ->  parent + (b)
#include <algorithm>
#include <numeric>

#include "mutators/catalog.hpp"
#include "mutators/mutant.hpp"
#include "reducer/phases.hpp"

namespace clstress::reduction {
namespace {

// Nothing when a step no longer applies, or needs a donor.
std::optional<ParsedCase> derive(Reducer& reducer, ParsedCase parsed_case,
                                 const std::vector<MutationStep>& steps) {
  for (const MutationStep& step : steps) {
    const auto mutator = std::ranges::find(all_mutators(), step.mutator, &Mutator::name);
    if (mutator == all_mutators().end() || !step.donor.empty()) return std::nullopt;
    std::optional<TestCase> next =
        apply_mutator(*mutator, parsed_case, step.seed, nullptr, reducer.parser());
    if (!next) return std::nullopt;
    parsed_case = reducer.parse(std::move(*next));
  }
  parsed_case.test.depth = reducer.current().test.depth;
  parsed_case.test.parent = reducer.current().test.parent;
  parsed_case.test.mutations = steps;
  return parsed_case;
}

}  // namespace

void undo_mutations(Reducer& reducer) {
  std::vector<MutationStep> kept = reducer.current().test.mutations;
  if (!reducer.settings().parent || kept.empty()) return;
  const ParsedCase parent = reducer.parse(*reducer.settings().parent);
  // A case that has been edited since, as by an earlier reduction, cannot be derived again.
  const std::optional<ParsedCase> again = derive(reducer, parent, kept);
  if (!again || again->test.source != reducer.current().test.source) return;

  // Bisects for the shortest prefix of the mutations that fails.
  for (std::size_t passing = 0; kept.size() - passing > 1;) {
    std::vector<MutationStep> start = kept;
    start.resize(std::midpoint(passing, kept.size()));
    const std::optional<ParsedCase> mutant = derive(reducer, parent, start);
    if (mutant && reducer.try_case(*mutant, reducer.rendering(), "mutations")) {
      kept = std::move(start);
    } else {
      passing = start.size();
    }
  }
  // Leaving out one mutation moves those after it to other sites, so only short lists are worth it.
  constexpr std::size_t longest_short_stack = 5;
  for (std::size_t i = kept.size() <= longest_short_stack ? kept.size() : 0; i-- > 0;) {
    std::vector<MutationStep> fewer = kept;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    const std::optional<ParsedCase> mutant = derive(reducer, parent, fewer);
    if (mutant && reducer.try_case(*mutant, reducer.rendering(), "mutations"))
      kept = std::move(fewer);
  }
}

}  // namespace clstress::reduction
