// NAME.case.json: everything about a case except its source. docs/formats.md lists the keys.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "core/test_case.hpp"

namespace clstress {

constexpr std::uint64_t most_data_bytes = 32 << 20;  // Of all the data files of one case.

fs::path side_file_of(const fs::path& kernel);

struct SideFile {
  TestCase test;                     // With no source.
  std::vector<fs::path> data_files;  // What its arguments' "file" and "after" keys name.
  // By argument, the file of its "after": what the launch left there in the user's application.
  std::map<std::string, fs::path> results;
};

// Also loads the data files. Throws for an unknown key, and for a data file outside its folder.
SideFile read_side_file(const fs::path& path);
// For a side file that is not on disk, and so has no data files. `name` is for messages.
TestCase parse_side_file(std::string_view text, const std::string& name);

std::string side_file_text(const TestCase& test);

}  // namespace clstress
