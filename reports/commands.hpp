// The shell commands that reproduce a finding.
#pragma once

#include <string>
#include <vector>

#include "core/finding.hpp"

namespace clstress {

// A command line in which the shell expands the placeholders and nothing else.
std::string command_line(const std::vector<std::string>& words);

// Those of the case, and then those that the target adds.
std::string build_options(const Target& target, const TestCase& test);

// The arguments that run an offline compiler on the kernel at `path`.
std::vector<std::string> compiler_words(const Finding& finding, const std::string& path);
// Lines for a shell, to be run in the finding's folder.
std::vector<std::string> reproduction_commands(const Finding& finding);

}  // namespace clstress
