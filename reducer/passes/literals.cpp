// 0x9e3779b9u  ->  1        "private text"  ->  ""        int a[65536];  ->  int a[1];  or a[4096]
// What stays of a number then becomes 0, 2, or a smaller power of two.
#include <bit>

#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// With the tokens beside it, so that equal numbers in different places are told apart.
Opportunity number_change(const PassInput& input, std::size_t index, const std::string& text,
                          unsigned level) {
  const std::vector<Token>& tokens = input.tokens;
  const Range around{tokens[index - std::min<std::size_t>(index, 2)].range.begin,
                     tokens[std::min(index + 1, tokens.size() - 1)].range.end};
  return {{replace(tokens[index].range, text)}, around, level};
}

// What makes a whole number a float of the same type as this one, as an overloaded call may need.
// Empty for an integer.
std::string float_ending(std::string_view number) {
  const bool is_hex = number.starts_with("0x") || number.starts_with("0X");
  if (number.find_first_of(is_hex ? "pP" : ".eE") == std::string_view::npos) return "";
  return number.ends_with('f') || number.ends_with('F') ? ".0f" : ".0";
}

}  // namespace

Opportunities literals(const PassInput& input) {
  constexpr std::uint64_t array_divisor = 16;
  Opportunities found;
  for (std::size_t i = 1; i < input.tokens.size(); ++i) {
    const Token& token = input.tokens[i];
    const auto offer = [&](const std::string& text, unsigned level) {
      found.push_back(number_change(input, i, text, level));
    };
    if (token.kind == TokenKind::quoted && token.text.size() > 3) {
      offer("\"\"", 0);
      offer("\"a\"", 1);
    } else if (token.kind == TokenKind::number && token.text != "0" && token.text != "1") {
      const std::optional<std::uint64_t> value = whole_number(token.text);
      const std::string digit = value == 0 ? "0" : "1";
      offer(digit, 0);
      if (!float_ending(token.text).empty()) offer(digit + float_ending(token.text), 1);
      if (input.tokens[i - 1].text == "[" && value > array_divisor) {
        offer(std::to_string(*value / array_divisor), 1);
      }
    }
  }
  return found;
}

Opportunities smallest_numbers(const PassInput& input) {
  constexpr std::uint64_t largest_halved = 1 << 16;
  Opportunities found;
  for (std::size_t i = 1; i < input.tokens.size(); ++i) {
    const Token& token = input.tokens[i];
    if (token.kind != TokenKind::number || token.text == "0") continue;
    const auto offer = [&](std::uint64_t number, unsigned level) {
      found.push_back(number_change(input, i, std::to_string(number), level));
    };
    offer(0, 0);
    const std::optional<std::uint64_t> value = whole_number(token.text);
    if (!value || *value > 2) offer(2, 1);
    if (value > 4 && value <= largest_halved) offer(std::bit_floor(*value - 1), 2);
    if (value > 1 && std::to_string(*value) != token.text) offer(*value, 3);
  }
  return found;
}

}  // namespace clstress::passes
