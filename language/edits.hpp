// Byte-range edits, shared by mutation and reduction.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "language/program.hpp"

namespace clstress {

struct Edit {
  Range range;  // Empty to insert.
  std::string text;
};

// Insertions at one place keep their order, and come before a replacement that starts there.
// Returns nothing if two edits overlap.
std::optional<std::string> apply_edits(std::string_view source, std::vector<Edit> edits);

// The text of `range` after edits that lie inside it.
std::optional<std::string> edited_text(std::string_view source, Range range,
                                       std::vector<Edit> edits);

}  // namespace clstress
