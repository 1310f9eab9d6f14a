// Makes the programs and paths that a user names absolute, since a target runs in a private folder.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "watchdog/targets.hpp"

namespace clstress {

// With the program and each word that is a relative path made absolute. Throws, naming `flag`, when
// the program is missing.
std::vector<std::string> with_absolute_paths(std::vector<std::string> words, const char* flag);
// The same for the wrapper and the environment, an inherited LD_LIBRARY_PATH included.
TargetRequest with_absolute_paths(TargetRequest request);

// The shared libraries that a program or library needs, directly or not.
std::vector<std::filesystem::path> libraries_needed_by(const std::filesystem::path& file);

}  // namespace clstress
