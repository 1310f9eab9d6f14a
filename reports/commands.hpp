// The shell commands that reproduce a finding.
#pragma once

#include <string>
#include <vector>

#include "core/finding.hpp"

namespace clstress {

// The arguments that run an offline compiler on the kernel at `path`.
std::vector<std::string> compiler_words(const Finding& finding, const std::string& path);
// Lines for a shell, to be run in the finding's folder.
std::vector<std::string> reproduction_commands(const Finding& finding);

}  // namespace clstress
