// What every generated program must be.
#pragma once

#include <string>

#include "language/parser.hpp"
#include "language/portability.hpp"

namespace clstress::generators {

// Empty if the program is valid and portable, and states its version.
inline std::string fault_of(const TestCase& test, Parser& parser) {
  const Diagnosis diagnosis = parser.check(test);
  if (!diagnosis.conforms())
    return diagnosis.gravest(Severity::extension)->located() + "\n" + test.source;
  if (!language_version(test.options)) return "no -cl-std";
  if (!is_portable(test, parser.dialect())) return "not portable\n" + test.source;
  return "";
}

}  // namespace clstress::generators
