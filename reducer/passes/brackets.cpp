// f(a, (b))  ->  f(),  or f(a, b)
// For text that does not parse.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities brackets(const PassInput& input) {
  if (is_fully_parsed(input)) return {};
  const std::vector<Token>& tokens = input.tokens;
  const std::vector<std::size_t> closers = closers_of(tokens);
  Opportunities found;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (closers[i] == 0) continue;
    const Range open = tokens[i].range;
    const Range close = tokens[closers[i]].range;
    if (closers[i] > i + 1) found.push_back({{erase({open.end, close.begin})}, open});
    found.push_back({{erase(open), erase(close)}, open, 1});
  }
  return found;
}

}  // namespace clstress::passes
