// Makes the programs and paths that a user names absolute, since a target runs in a private folder.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "watchdog/targets.hpp"

namespace clstress {

// Whether a word that stands for a target is a driver's path, and not a name.
bool names_a_path(const std::string& name);

// Relative paths start from `base`, which is empty for the working folder.

// With each word that is a relative path to an existing file made absolute.
std::vector<std::string> with_absolute_arguments(std::vector<std::string> words,
                                                 const std::filesystem::path& base);
// The same for a program and its arguments. Throws, naming `flag`, when the program is missing;
// but one that `is_wrapped` may exist only under its wrapper.
std::vector<std::string> with_absolute_paths(std::vector<std::string> words, const char* flag,
                                             const std::filesystem::path& base = {},
                                             bool is_wrapped = false);
// The same for the wrapper and the environment, an inherited LD_LIBRARY_PATH included.
TargetRequest with_absolute_paths(TargetRequest request, const std::filesystem::path& base = {});

// The shared libraries that a program or library needs, directly or not.
std::vector<std::filesystem::path> libraries_needed_by(const std::filesystem::path& file);

}  // namespace clstress
