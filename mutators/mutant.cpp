#include "mutators/mutant.hpp"

#include <algorithm>

#include "mutators/mutation.hpp"

namespace clstress {
namespace {

bool meets(Intent intent, const Diagnosis& parent, const Diagnosis& mutant) {
  if (mutant.gave_up()) return false;
  const bool is_accepted = parent.valid() ? mutant.valid() : mutant.compiles();
  return is_accepted == (intent != Intent::invalid);
}

// Nothing goes on top of a mistake, so it waits for the last step unless there is nothing else.
std::vector<double> weights_of(std::span<const Mutator> mutators, bool is_last_step) {
  const auto is_mistake = [](const Mutator& mutator) { return mutator.intent == Intent::invalid; };
  const bool with_mistakes = is_last_step || std::ranges::all_of(mutators, is_mistake);
  std::vector<double> weights;
  for (const Mutator& mutator : mutators) {
    weights.push_back(with_mistakes || !is_mistake(mutator) ? mutator.weight : 0);
  }
  return weights;
}

}  // namespace

std::optional<TestCase> apply_mutator(const Mutator& mutator, const ParsedCase& parent,
                                      std::uint32_t seed, const ParsedCase* donor, Parser& parser) {
  Mutation mutation(parent.test, *parent.program, parser, seed,
                    donor != nullptr ? donor->program.get() : nullptr);
  return mutator.apply(mutation) ? mutation.result() : std::nullopt;
}

std::optional<Mutant> make_mutant(const ParsedCase& parent, const MutationSettings& settings,
                                  Parser& parser, Random& random) {
  constexpr unsigned draws_for_a_step = 16;
  constexpr unsigned most_steps_past_repeats = 12;
  if (settings.mutators.empty()) return std::nullopt;
  const std::vector<double> early_weights = weights_of(settings.mutators, false);
  const std::vector<double> final_weights = weights_of(settings.mutators, true);

  std::optional<Mutant> mutant;
  ParsedCase current = parent;
  std::vector<MutationStep> steps;
  bool ends_in_repeat = false;
  for (unsigned draws = 0; draws++ < draws_for_a_step;) {
    const auto& weights = steps.size() + 1 < settings.steps ? early_weights : final_weights;
    const Mutator& mutator = settings.mutators[random.weighted(weights)];
    const auto seed = static_cast<std::uint32_t>(random.next());
    std::optional<TestCase> test = apply_mutator(mutator, current, seed, settings.donor, parser);
    if (!test) continue;

    const bool is_mistake = mutator.intent == Intent::invalid;
    const bool repeats = settings.is_repeat && settings.is_repeat(*test);
    if (repeats && is_mistake) continue;
    const bool last =
        is_mistake || steps.size() + 1 >= settings.steps + (repeats ? most_steps_past_repeats : 0);
    const auto program = !last || settings.with_program ? parser.parse(*test) : nullptr;
    const Diagnosis diagnosis = program ? program->diagnosis : parser.check(*test);
    const bool as_intended = meets(mutator.intent, current.program->diagnosis, diagnosis);
    if (!as_intended && settings.filter) continue;

    const bool borrowed = mutator.family == "crossover" && settings.donor != nullptr;
    steps.push_back(
        {std::string(mutator.name), seed, borrowed ? case_id(settings.donor->test) : ""});
    current = {std::move(*test), program};
    mutant = {{},
              std::max(mutator.intent, mutant ? mutant->intent : Intent::equivalent),
              diagnosis.valid(),
              as_intended,
              program};
    ends_in_repeat = repeats;
    draws = 0;
    if (last || !as_intended) break;
  }
  if (!mutant || ends_in_repeat) return std::nullopt;
  mutant->test = std::move(current.test);
  mutant->test.parent = case_id(parent.test);
  mutant->test.mutations = std::move(steps);
  if (mutant->intent != Intent::equivalent) mutant->test.assume_defined = false;
  return mutant;
}

}  // namespace clstress
