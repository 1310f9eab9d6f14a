// parent + (a, b, c)  ->  parent + (b)
#include <algorithm>
#include <numeric>

#include "mutators/catalog.hpp"
#include "triage/reduction/phases.hpp"

namespace clstress::reduction {
namespace {

// Nothing when a step no longer applies, or needs a donor.
std::optional<Specimen> derive(Workbench& bench, Specimen specimen,
                               const std::vector<MutationStep>& steps) {
  for (const MutationStep& step : steps) {
    const auto mutator = std::ranges::find(all_mutators(), step.mutator, &Mutator::name);
    if (mutator == all_mutators().end() || !step.donor.empty()) return std::nullopt;
    std::optional<TestCase> next =
        apply_mutator(*mutator, specimen, step.seed, nullptr, bench.parser());
    if (!next) return std::nullopt;
    specimen = bench.parse(std::move(*next));
  }
  specimen.test.depth = bench.current().test.depth;
  specimen.test.parent = bench.current().test.parent;
  specimen.test.mutations = steps;
  return specimen;
}

}  // namespace

void undo_mutations(Workbench& bench) {
  std::vector<MutationStep> kept = bench.current().test.mutations;
  if (!bench.settings().parent || kept.empty()) return;
  const Specimen parent = bench.parse(*bench.settings().parent);
  // A case that has been edited since, as by an earlier reduction, would only grow back.
  const std::optional<Specimen> again = derive(bench, parent, kept);
  if (!again || again->test.source != bench.current().test.source) return;

  // The shortest start of the stack that fails, by halves.
  for (std::size_t passing = 0; kept.size() - passing > 1;) {
    std::vector<MutationStep> start = kept;
    start.resize(std::midpoint(passing, kept.size()));
    const std::optional<Specimen> mutant = derive(bench, parent, start);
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
    const std::optional<Specimen> mutant = derive(bench, parent, fewer);
    if (mutant && bench.take(*mutant, bench.dress(), "mutations")) kept = std::move(fewer);
  }
}

}  // namespace clstress::reduction
