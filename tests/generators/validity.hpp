// What every generated program must be.
#pragma once

#include <string>

#include "language/parser.hpp"
#include "language/portability.hpp"
#include "reference/execute.hpp"

namespace clstress::generators {

// Empty if the program is valid, portable and defined, states its version, and has results.
inline std::string fault_of(const TestCase& test, Parser& parser) {
  const auto program = parser.parse(test);
  const Diagnosis& diagnosis = program->diagnosis;
  if (!diagnosis.conforms())
    return diagnosis.most_severe(Severity::extension)->located() + "\n" + test.source;
  if (!language_version(test.options)) return "no -cl-std";
  if (!is_portable(test, parser.dialect())) return "not portable\n" + test.source;
  const std::string obstacle = reference::execute(test, program->kernels, parser).at(0).obstacle;
  return obstacle.empty() ? "" : obstacle + "\n" + test.source;
}

}  // namespace clstress::generators
