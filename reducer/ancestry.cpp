// parent + (a, b, c)  ->  parent + (b)
#include <algorithm>
#include <numeric>

#include "mutators/catalog.hpp"
#include "mutators/mutant.hpp"
#include "reducer/phases.hpp"

namespace clstress::reduction {
namespace {

// Nothing when a step no longer applies, or needs a donor.
std::optional<ParsedCase> derive(Workbench& bench, ParsedCase parsed_case,
                                 const std::vector<MutationStep>& steps) {
  for (const MutationStep& step : steps) {
    const auto mutator = std::ranges::find(all_mutators(), step.mutator, &Mutator::name);
    if (mutator == all_mutators().end() || !step.donor.empty()) return std::nullopt;
    std::optional<TestCase> next =
        apply_mutator(*mutator, parsed_case, step.seed, nullptr, bench.parser());
    if (!next) return std::nullopt;
    parsed_case = bench.parse(std::move(*next));
  }
  parsed_case.test.depth = bench.current().test.depth;
  parsed_case.test.parent = bench.current().test.parent;
  parsed_case.test.mutations = steps;
  return parsed_case;
}

}  // namespace

void undo_mutations(Workbench& bench) {
  std::vector<MutationStep> kept = bench.current().test.mutations;
  if (!bench.settings().parent || kept.empty()) return;
  const ParsedCase parent = bench.parse(*bench.settings().parent);
  // A case that has been edited since, as by an earlier reduction, would only grow back.
  const std::optional<ParsedCase> again = derive(bench, parent, kept);
  if (!again || again->test.source != bench.current().test.source) return;

  // The shortest start of the stack that fails, by halves.
  for (std::size_t passing = 0; kept.size() - passing > 1;) {
    std::vector<MutationStep> start = kept;
    start.resize(std::midpoint(passing, kept.size()));
    const std::optional<ParsedCase> mutant = derive(bench, parent, start);
    if (mutant && bench.take(*mutant, bench.dress(), "mutations")) {
      kept = std::move(start);
    } else {
      passing = start.size();
    }
  }
  // Without a step, those after it land elsewhere; only in a short stack is it worth a try.
  constexpr std::size_t longest_short_stack = 5;
  for (std::size_t i = kept.size() <= longest_short_stack ? kept.size() : 0; i-- > 0;) {
    std::vector<MutationStep> fewer = kept;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    const std::optional<ParsedCase> mutant = derive(bench, parent, fewer);
    if (mutant && bench.take(*mutant, bench.dress(), "mutations")) kept = std::move(fewer);
  }
}

}  // namespace clstress::reduction
