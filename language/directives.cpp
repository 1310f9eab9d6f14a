#include "language/directives.hpp"

#include <algorithm>

namespace clstress {

std::vector<Directive> directives_in(std::string_view source, const std::vector<Token>& tokens) {
  std::vector<Directive> directives;
  bool starts_line = true;
  bool in_directive = false;
  const Token* previous = nullptr;
  for (const Token& token : tokens) {
    if (previous != nullptr) {
      const std::string_view blanks =
          source.substr(previous->range.end, token.range.begin - previous->range.end);
      const auto newlines = std::ranges::count(blanks, '\n');
      if (newlines > (previous->text == "\\" ? 1 : 0)) {
        starts_line = true;
        in_directive = false;
      }
    }
    previous = &token;
    if (token.kind == TokenKind::comment || token.text == "\\") continue;
    if (in_directive) {
      Directive& open = directives.back();
      open.range.end = token.range.end;
      if (open.operand.empty()) (open.keyword.empty() ? open.keyword : open.operand) = token.text;
    } else if (starts_line && token.text == "#") {
      directives.push_back({.range = token.range});
      in_directive = true;
    }
    starts_line = false;
  }
  for (Directive& directive : directives) {
    directive.text = source.substr(directive.range.begin, directive.range.size());
  }
  return directives;
}

}  // namespace clstress
