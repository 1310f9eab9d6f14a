// A program as a list of its top-level declarations, from which kernels can be cut out.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "language/program.hpp"

namespace clstress {

// Where the text from `offset` on comes from.
struct TextOrigin {
  std::uint32_t offset = 0;
  std::uint32_t line = 1;
  std::string file;
};

// A function, or all up to a semicolon. The head and the last brace of a namespace are one each.
struct TopLevelDeclaration {
  Range range;
  std::string tokens;              // After preprocessing.
  bool shares_range = false;       // With others that come from the same use of a macro.
  std::vector<std::string> names;  // Those it declares. With none, any kernel may need it.
  bool is_kernel = false;          // A kernel's definition or prototype.
  bool is_definition = false;
  std::vector<std::string> parameters;  // Of a kernel.
};

struct Outline {
  Diagnosis diagnosis;  // Without the errors inside functions.
  // The source, with each included file in place of its #include. Nothing else is preprocessed.
  std::string text;
  std::vector<TextOrigin> origins;
  std::vector<TopLevelDeclaration> declarations;
  std::vector<std::string> pasted_macros;  // Those whose names were made by ##.
};

}  // namespace clstress
