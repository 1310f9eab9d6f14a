// Rewrites -I options, since a compiler runs in a private folder where relative paths are wrong.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "watchdog/watchdog.hpp"

namespace clstress {

// Up to the first blank outside double quotes.
std::string_view first_option_word(std::string_view options);

// The job's options, with a first -I for its folder if the source includes anything. That folder,
// and any other that is relative or has blanks, is replaced by what `spell` makes of its full path.
std::string options_with_includes(
    const Job& job, const std::function<std::string(const std::filesystem::path&)>& spell);

// Links to the include folders from a compiler's own folder, as some drivers reject blanks in -I.
class FolderLinks {
 public:
  explicit FolderLinks(std::filesystem::path home) : home_(std::move(home)) {}

  std::string options_for(const Job& job);
  // Replaces the links with the real paths in the last job's outcome, and removes the private
  // folder.
  void restore_paths(Outcome& outcome) const;

 private:
  std::filesystem::path home_;
  std::map<std::string, std::filesystem::path> links_;
};

}  // namespace clstress
