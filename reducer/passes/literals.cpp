// 0x9e3779b9u  ->  1        "private text"  ->  ""        int a[65536];  ->  int a[1];  or a[4096]
#include <charconv>

#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities literals(const PassInput& input) {
  constexpr std::uint64_t array_divisor = 16;
  Opportunities found;
  std::string_view previous;
  for (const Token& token : input.tokens) {
    const auto offer = [&](const std::string& text, unsigned level) {
      found.push_back({{replace(token.range, text)}, token.range, level});
    };
    if (token.kind == TokenKind::quoted && token.text.size() > 3) {
      offer("\"\"", 0);
      offer("\"a\"", 1);
    } else if (token.kind == TokenKind::number && token.text.size() > 1) {
      offer("1", 0);
      std::uint64_t value = 0;
      std::from_chars(token.text.data(), token.text.data() + token.text.size(), value);
      if (previous == "[" && value > array_divisor) offer(std::to_string(value / array_divisor), 1);
    }
    previous = token.text;
  }
  return found;
}

}  // namespace clstress::passes
