#include "fuzzer/comparable.hpp"

#include <algorithm>

#include "language/portability.hpp"
#include "oracles/comparison.hpp"

namespace clstress {

bool is_comparable(const ParsedCase& parsed_case, Parser& parser) {
  const Program& program = *parsed_case.program;
  if (!program.diagnosis.conforms() || !is_portable(parsed_case.test, parser.dialect()))
    return false;
  bool has_output = false;
  for (const reference::Execution& execution :
       reference::execute(parsed_case.test, program.kernels, parser)) {
    if (!oracles::is_proved(execution)) return false;
    has_output |= std::ranges::any_of(execution.values, &reference::ExpectedValue::is_stored);
  }
  return has_output;
}

}  // namespace clstress
