#include "fuzzer/probes.hpp"

#include <algorithm>

#include "generators/echo_kernels.hpp"
#include "generators/random/random_program.hpp"
#include "language/portability.hpp"
#include "mutators/catalog.hpp"
#include "mutators/mutant.hpp"
#include "oracles/results.hpp"

namespace clstress {
namespace {

bool is_proven(const ParsedCase& parsed_case, Parser& parser) {
  const Program& program = *parsed_case.program;
  return program.diagnosis.conforms() && is_portable(parsed_case.test, parser.dialect()) &&
         std::ranges::all_of(reference::execute(parsed_case.test, program.kernels, parser),
                             oracles::is_proved);
}

// Half of them are equivalent mutants, which bring gotos, outlined helpers and opaque values.
std::optional<TestCase> proven_program(const std::vector<Mutator>& equivalents, Random& random,
                                       Parser& parser) {
  constexpr int most_draws = 20;
  for (int draw = 0; draw < most_draws; ++draw) {
    ParsedCase parsed_case{generators::random_program(random, parser.dialect())};
    parsed_case.test.source = parser.format(parsed_case.test.source);
    parsed_case.program = parser.parse(parsed_case.test);
    const MutationSettings settings{.mutators = equivalents,
                                    .steps = static_cast<unsigned>(random.between(1, 4)),
                                    .with_program = true};
    if (auto mutant = random.chance(0.5) ? make_mutant(parsed_case, settings, parser, random)
                                         : std::nullopt) {
      // Its parent is in no corpus.
      mutant->test.parent.clear();
      mutant->test.mutations.clear();
      if (mutant->test.route == Route::source && is_proven({mutant->test, mutant->program}, parser))
        return mutant->test;
    }
    if (is_proven(parsed_case, parser)) return parsed_case.test;
  }
  return std::nullopt;
}

}  // namespace

Probes::Probes(const Target& target, const Oracles& oracles) {
  if (target.kind == TargetKind::offline) return;
  if (oracles.contains(Oracle::argument_echo)) {
    makers_.emplace_back(
        [kernels = oracles::EchoKernels(target.dialect)](
            Random& random, Parser& /*parser*/) mutable { return kernels.next(random); });
  }
  if (oracles.contains(Oracle::wrong_code)) {
    std::vector<Mutator> equivalents = all_mutators();
    std::erase_if(equivalents,
                  [](const Mutator& mutator) { return mutator.intent != Intent::equivalent; });
    makers_.emplace_back(std::bind_front(proven_program, std::move(equivalents)));
  }
}

}  // namespace clstress
