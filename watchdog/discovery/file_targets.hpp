// Turns the entries of a targets file into targets.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "watchdog/discovery/targets_file.hpp"
#include "watchdog/targets.hpp"

namespace clstress {

struct FileTarget {
  std::string name;
  std::optional<Target> target;
  std::string problem;  // Why there is none.
};

// The entries that a -t picks: "all", a name, a unique part of one, or a pattern with `*`.
std::vector<TargetEntry> entries_named(const std::vector<TargetEntry>& entries,
                                       const std::string& name);

// Asks their drivers, several at a time. The variables of `flags` override an entry's own, and its
// wrapper goes round an entry's.
std::vector<FileTarget> targets_of(const std::vector<TargetEntry>& entries,
                                   const TargetRequest& flags);

}  // namespace clstress
