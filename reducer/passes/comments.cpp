// x = 1; /* why */  ->  x = 1;
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities comments(const PassInput& input) {
  Opportunities found;
  for (const Token& token : input.tokens) {
    if (token.kind == TokenKind::comment) found.push_back({{erase(token.range)}, token.range});
  }
  return found;
}

}  // namespace clstress::passes
