#include "language/tokens.hpp"

#include <algorithm>
#include <cctype>

#include "core/text.hpp"

namespace clstress {
namespace {

bool is_word_byte(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || c == '$' || byte >= 0x80;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Up to a newline that no backslash escapes, or through `closing`.
std::size_t line_token_length(std::string_view text, char closing) {
  std::size_t length = 1;
  while (length < text.size() && text[length] != '\n') {
    const std::string_view rest = text.substr(length);
    if (rest.front() == closing) return length + 1;
    length += rest.starts_with("\\\r\n") ? 3 : rest.front() == '\\' ? 2 : 1;
  }
  return std::min(length, text.size());
}

std::size_t number_length(std::string_view text) {
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const char c = text[length];
    const bool exponent_sign =
        (c == '+' || c == '-') && contains("eEpP", text.substr(length - 1, 1));
    if (!is_word_byte(c) && c != '.' && !exponent_sign) break;
  }
  return length;
}

std::pair<TokenKind, std::size_t> first_token(std::string_view text) {
  const char first = text.front();
  if (text.starts_with("//")) return {TokenKind::comment, line_token_length(text, '\n')};
  if (text.starts_with("/*")) {
    return {TokenKind::comment, std::min(text.find("*/", 2), text.size() - 2) + 2};
  }
  if (first == '"' || first == '\'') return {TokenKind::quoted, line_token_length(text, first)};
  if (is_digit(first) || (first == '.' && text.size() > 1 && is_digit(text[1]))) {
    return {TokenKind::number, number_length(text)};
  }
  if (is_word_byte(first)) {
    return {TokenKind::word, std::ranges::find_if_not(text, is_word_byte) - text.begin()};
  }
  for (const std::string_view joined :
       {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=",
        "&&",  "||",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"}) {
    if (text.starts_with(joined)) return {TokenKind::punctuation, joined.size()};
  }
  return {TokenKind::punctuation, 1};
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  std::uint32_t at = source.starts_with("\xef\xbb\xbf") ? 3 : 0;
  while (at < source.size()) {
    if (std::isspace(static_cast<unsigned char>(source[at])) != 0) {
      ++at;
      continue;
    }
    const auto [kind, length] = first_token(source.substr(at));
    const Range range{at, at + static_cast<std::uint32_t>(length)};
    tokens.push_back({kind, range, source.substr(at, length)});
    at = range.end;
  }
  return tokens;
}

std::vector<std::size_t> closers_of(std::span<const Token> tokens) {
  std::vector<std::size_t> closers(tokens.size());
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if (text == "(" || text == "[" || text == "{") open.push_back(i);
    if ((text == ")" || text == "]" || text == "}") && !open.empty()) {
      closers[open.back()] = i;
      open.pop_back();
    }
  }
  return closers;
}

}  // namespace clstress
