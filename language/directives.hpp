// Finds the preprocessor's directives in text that has not been preprocessed.
#pragma once

#include <string_view>
#include <vector>

#include "language/tokens.hpp"

namespace clstress {

struct Directive {
  Range range;  // From the # to the end of its last token.
  std::string_view text;
  std::string_view keyword;  // "define", "if" and so on.
  std::string_view operand;  // The token after that.
};

// `tokens` are those of `source`.
std::vector<Directive> directives_in(std::string_view source, const std::vector<Token>& tokens);

}  // namespace clstress
