// replay --under: hands a finding's failure to a debugger, on the user's terminal.
#pragma once

#include <string>
#include <vector>

#include "core/finding.hpp"

namespace clstress::cli {

// Runs the words followed by the finding's repro.c, built with cc, or by its offline compiler.
// Returns when they end, and says whether their status was 0.
bool run_under(const std::vector<std::string>& words, const Finding& finding);

}  // namespace clstress::cli
