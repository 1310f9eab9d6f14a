// The sentences and commands that every format shares. They take an anonymous finding, and return
// plain text that the format must still escape.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/finding.hpp"

namespace clstress {

std::string headline(const Finding& finding);  // Its title, naming its target.
std::string expected_text(const Finding& finding);
std::string actual_text(const Finding& finding);
std::string rate_text(const Finding& finding);     // Empty when it was never run again.
std::string novelty_text(const Finding& finding);  // Empty when there was no baseline.
std::string mark_text(const Finding& finding);     // "filed: URL"; empty without a mark.
// "works", "refuses it", "crashes at build".
std::string comparison_text(const Comparison& other, FindingKind kind);

// The finding's folder, relative to its campaign's.
std::string folder_of(const Finding& finding);

// Names and values of the driver, the device and the machine, as far as they are known.
std::vector<std::pair<std::string, std::string>> environment_rows(const Finding& finding);

// What runs an offline compiler on the kernel at `path`, without its environment.
std::vector<std::string> compiler_words(const Finding& finding, const std::string& path);
// Lines for a shell, to be run in the finding's folder.
std::vector<std::string> reproduction_commands(const Finding& finding);

}  // namespace clstress
