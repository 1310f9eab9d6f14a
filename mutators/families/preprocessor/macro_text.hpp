// Code as the body or the argument of a macro.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "language/tokens.hpp"

namespace clstress::preprocessor {

// On one line, without comments; nothing when it holds a directive.
inline std::optional<std::string> as_macro_text(std::string_view code) {
  std::string line;
  std::uint32_t previous_end = 0;
  for (const Token& token : tokenize(code)) {
    if (token.text == "#" || token.text == "\\") return std::nullopt;
    if (token.kind == TokenKind::comment) continue;
    if (token.range.begin > previous_end) line += ' ';
    line += token.text;
    previous_end = token.range.end;
  }
  return line;
}

}  // namespace clstress::preprocessor
