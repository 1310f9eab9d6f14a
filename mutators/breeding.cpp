#include "mutators/breeding.hpp"

#include "mutators/mutation.hpp"

namespace clstress {
namespace {

bool meets(Intent intent, const Diagnosis& parent, const Diagnosis& mutant) {
  if (mutant.gave_up()) return false;
  if (intent == Intent::invalid) return !mutant.valid();
  return parent.valid() ? mutant.valid() : mutant.compiles();
}

}  // namespace

std::optional<TestCase> apply_mutator(const Mutator& mutator, const Specimen& parent,
                                      std::uint32_t seed, const Specimen* donor, Parser& parser) {
  Mutation mutation(parent.test, *parent.program, parser, seed,
                    donor != nullptr ? donor->program.get() : nullptr);
  return mutator.apply(mutation) ? mutation.result() : std::nullopt;
}

std::optional<Mutant> breed(const Specimen& parent, const Recipe& recipe, Parser& parser,
                            Random& random) {
  constexpr unsigned draws_for_a_step = 16;
  std::vector<double> weights;
  for (const Mutator& mutator : recipe.mutators) weights.push_back(mutator.weight);

  std::optional<Mutant> mutant;
  Specimen current = parent;
  std::vector<MutationStep> steps;
  for (unsigned draw = 0; draw < draws_for_a_step * recipe.steps; ++draw) {
    const Mutator& mutator = recipe.mutators[random.weighted(weights)];
    const auto seed = static_cast<std::uint32_t>(random.next());
    std::optional<TestCase> test = apply_mutator(mutator, current, seed, recipe.donor, parser);
    if (!test) continue;

    const bool last = steps.size() + 1 == recipe.steps || mutator.intent == Intent::invalid;
    const auto program = !last || recipe.with_program ? parser.parse(*test) : nullptr;
    const Diagnosis diagnosis = program ? program->diagnosis : parser.check(*test);
    const bool as_intended = meets(mutator.intent, current.program->diagnosis, diagnosis);
    if (!as_intended && recipe.filter) continue;

    const bool borrowed = mutator.family == "crossover" && recipe.donor != nullptr;
    steps.push_back({std::string(mutator.name), seed, borrowed ? case_id(recipe.donor->test) : ""});
    current = {std::move(*test), program};
    mutant = {{},
              std::max(mutator.intent, mutant ? mutant->intent : Intent::equivalent),
              diagnosis.valid(),
              as_intended,
              program};
    if (last || !as_intended) break;
  }
  if (mutant) {
    mutant->test = std::move(current.test);
    mutant->test.parent = case_id(parent.test);
    mutant->test.mutations = std::move(steps);
  }
  return mutant;
}

}  // namespace clstress
