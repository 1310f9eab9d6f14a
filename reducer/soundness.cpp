#include "reducer/soundness.hpp"

#include <algorithm>

#include "reducer/passes/candidate_checks.hpp"
#include "reference/execute.hpp"

namespace clstress::reduction {

Soundness soundness_of(const ParsedCase& launched, Parser& parser,
                       const std::filesystem::path& folder) {
  using Status = reference::Execution::Status;
  const Program& program = *launched.program;
  if (!program.diagnosis.compiles()) return Soundness::unknown;
  if (!program.diagnosis.valid()) return Soundness::unsound;
  Soundness worst = Soundness::sound;
  for (const reference::Execution& execution :
       reference::execute(launched.test, program.kernels, parser, folder)) {
    if (execution.status == Status::undefined || execution.ran_out_of_steps) {
      return Soundness::unsound;
    }
    if (execution.status == Status::unknown) worst = Soundness::unknown;
  }
  return worst == Soundness::unknown && passes::endless_loops(program) != 0 ? Soundness::unsound
                                                                            : worst;
}

}  // namespace clstress::reduction
