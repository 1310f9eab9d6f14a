// The built-in seeds, and the names by which a user asks for them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "seeds/seeds.hpp"

namespace clstress {

// "builtin:THEME" or "builtin:all" for a word that names built-in seeds: that form itself, or the
// bare name of a theme, or "builtin", unless `folder` has a file or folder of that name.
std::optional<std::string> theme_named(const std::string& word,
                                       const std::filesystem::path& folder);

// Takes what theme_named() gives. Throws for a theme that does not exist.
std::vector<SeedFile> seed_files_of_theme(const std::string& theme);

}  // namespace clstress
