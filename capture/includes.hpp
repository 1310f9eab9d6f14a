// Makes a case that needs nothing of the application: each included file is written in place of
// its #include. Conditionals and macros stay for the driver to evaluate.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/test_case.hpp"

namespace clstress::capture {

// What an application gave to one build.
struct BuildInput {
  std::string source;
  std::string options;
  std::map<std::string, std::string> headers;  // Header programs, by their names.
  std::filesystem::path folder;                // Its working folder.
};

struct Inlined {
  TestCase test;  // Without -I, unless it is still needed.
  // An #include names its file by a macro that depends on a condition, or never ends. It stays,
  // with absolute -I for it.
  bool needs_files = false;
};

// An #include of a file that does not exist stays: it is in a dead branch, or is the build's error.
Inlined inline_includes(const BuildInput& input);

struct SourceLine {
  std::string file;  // A header's name; empty for the program's own source.
  unsigned line = 0;
};

// Where a line of an inlined source came from.
SourceLine line_before_inlining(std::string_view source, unsigned line);

}  // namespace clstress::capture
