// __attribute__((noinline)) void f();  ->  void f();
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities attributes(const PassInput& input) {
  const std::vector<Token>& tokens = input.tokens;
  const std::vector<std::size_t> closers = closers_of(tokens);
  Opportunities found;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const bool opens = tokens[i].text.starts_with("__attribute") || tokens[i].text == "_Pragma";
    if (!opens || closers[i + 1] == 0) continue;
    const Range attribute{tokens[i].range.begin, tokens[closers[i + 1]].range.end};
    found.push_back({{erase(attribute)}, attribute});
  }
  return found;
}

}  // namespace clstress::passes
