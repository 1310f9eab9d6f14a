// Kernels to start from, made ready for one dialect: self-contained, with -cl-std stated.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "language/parsed_case.hpp"
#include "language/parser.hpp"

namespace clstress {

struct SeedFile {
  std::string name;  // Its path, or for a built-in one "theme/name.cl".
  TestCase test;
  std::filesystem::path folder;
};

struct Seeds {
  std::vector<ParsedCase> usable;
  std::vector<std::string>
      left_out;  // "NAME: line 3: the first error", and for a user's file the remedy.
};

std::vector<SeedFile> built_in_seed_files();
// The kernels named, and those under the folders named. Throws as find_kernels() does.
std::vector<SeedFile> seed_files_at(const std::vector<std::filesystem::path>& paths);

// A seed gets the version that it names, if the dialect has it; else the first under which it is
// valid, trying the default version first.
Seeds prepare_seeds(const std::vector<SeedFile>& files, Parser& parser);

}  // namespace clstress
