// The preprocessor directives of a source, found without evaluating any.
#pragma once

#include <string_view>
#include <vector>

namespace clstress::capture {

struct Directive {
  std::size_t begin = 0;  // Of the '#'.
  std::size_t end = 0;    // Of the operand.
  std::string_view name;
  std::string_view operand;  // One word, or a header's name with its quotes or brackets.
  std::string_view rest;     // From the operand to the last token of the line.
};

struct Directives {
  std::vector<Directive> all;
  bool guarded = false;  // The first and the last are an include guard around everything.
};

Directives scan_directives(std::string_view source);

}  // namespace clstress::capture
