// The statements of repro.c that build the program.
#pragma once

#include <string>

#include "core/finding.hpp"

namespace clstress {

// Whether the program must go on to this stage. It ends with the one that failed.
bool needs_stage(const Finding& finding, Stage stage);

// Defines `source`, or for a SPIR-V module `module`.
std::string source_code(const TestCase& test);

// Leaves the built program in `program`.
std::string build_code(const Finding& finding);

}  // namespace clstress
