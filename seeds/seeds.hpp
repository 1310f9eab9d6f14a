// Loads seed kernels and prepares them for one dialect: self-contained, with an explicit -cl-std.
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
  std::filesystem::path folder;  // Searched for included files. Empty for a built-in seed.
};

struct Seeds {
  std::vector<ParsedCase> usable;
  // Messages for the user, each "NAME: line 3: the first error", with any remedy.
  std::vector<std::string> left_out;
  std::vector<std::string> mistakes;  // Of the usable seeds that are not valid.
};

std::vector<SeedFile> built_in_seed_files();
// The kernels named, those under the folders named, and those of the themes named (themes.hpp).
// Throws as find_kernels() does.
std::vector<SeedFile> seed_files_at(const std::vector<std::filesystem::path>& paths);

// Each kernel of a user's program becomes a file of its own, with just what it needs.
std::vector<SeedFile> split_into_kernels(const std::vector<SeedFile>& files, Parser& parser);

// A seed gets the version that it names, if the dialect has it; else the first under which it
// compiles, starting with the default. A user's kernel with a mistake is usable too, since
// compilers crash on invalid code. docs/mutators.md says what counts as one.
Seeds prepare_seeds(const std::vector<SeedFile>& files, Parser& parser);

}  // namespace clstress
