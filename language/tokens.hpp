// A C tokenizer that accepts any bytes and does no preprocessing, for text that Clang cannot or
// need not parse.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "language/program.hpp"

namespace clstress {

enum class TokenKind : std::uint8_t { word, number, quoted, punctuation, comment };

struct Token {
  TokenKind kind = TokenKind::punctuation;
  Range range;
  std::string_view text;
};

// Comments are tokens too; white space is not.
std::vector<Token> tokenize(std::string_view source);

// For each token, the index of the bracket that closes it; 0 if it opens nothing that is closed.
std::vector<std::size_t> closers_of(std::span<const Token> tokens);

}  // namespace clstress
