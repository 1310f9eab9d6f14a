#include "triage/oracles/probes.hpp"

#include <algorithm>

#include "mutators/breeding.hpp"
#include "mutators/catalog.hpp"
#include "triage/oracles/echo_kernels.hpp"
#include "triage/oracles/portability.hpp"
#include "triage/oracles/results.hpp"
#include "triage/oracles/safe_programs.hpp"

namespace clstress {
namespace {

bool is_proven(const Specimen& specimen, const Dialect& dialect) {
  const Program& program = *specimen.program;
  return program.diagnosis.conforms() && oracles::is_portable(specimen.test, dialect) &&
         std::ranges::all_of(program.kernels, [&](const KernelSignature& kernel) {
           return oracles::expectation_of(program, kernel, specimen.test.launch)
                      .evaluation.status == oracles::Evaluation::Status::defined;
         });
}

// Half of them are equivalent mutants, which bring gotos, outlined helpers and opaque values.
std::optional<TestCase> proven_program(const std::vector<Mutator>& equivalents, Random& random,
                                       Parser& parser) {
  constexpr int most_draws = 20;
  for (int draw = 0; draw < most_draws; ++draw) {
    Specimen specimen{oracles::safe_program(random, parser.dialect())};
    specimen.test.source = parser.format(specimen.test.source);
    specimen.program = parser.parse(specimen.test);
    const Recipe recipe{.mutators = equivalents,
                        .steps = static_cast<unsigned>(random.between(1, 4)),
                        .with_program = true};
    if (auto mutant = random.chance(0.5) ? breed(specimen, recipe, parser, random) : std::nullopt) {
      // Its parent is in no corpus.
      mutant->test.parent.clear();
      mutant->test.mutations.clear();
      if (mutant->test.route == Route::source &&
          is_proven({mutant->test, mutant->program}, parser.dialect()))
        return mutant->test;
    }
    if (is_proven(specimen, parser.dialect())) return specimen.test;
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
