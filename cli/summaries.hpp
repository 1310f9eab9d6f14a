// A campaign as fuzz, triage, status and merge print it.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "core/summary.hpp"

namespace clstress::cli {

// 1234567 is "1,234,567".
std::string count_text(std::uint64_t count);
std::string counted(std::uint64_t count, const std::string& noun);  // "1 finding", "2 findings"

// "valid, 7 lines"
std::string state_text(const Finding& finding);

// A heading, then a row for each target. `speeds` has their cases a second, or is empty.
std::vector<std::vector<std::string>> target_rows(const Summary& summary,
                                                  const std::vector<double>& speeds,
                                                  std::FILE* stream);

void print_summary(const Summary& summary, const std::filesystem::path& folder, bool json);

// 1 if there is a finding that is not marked and, with `only_new`, not in the baseline too.
int exit_status_of(const Summary& summary, bool only_new = false);

}  // namespace clstress::cli
