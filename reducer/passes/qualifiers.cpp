// static inline void f(const unsigned int *restrict p)  ->  void f(int *p)
// A word goes from the whole file at once, since its uses must often agree.
#include <set>

#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities qualifiers(const PassInput& input) {
  const std::set<std::string_view> optional{
      "const",  "volatile", "restrict", "static",    "inline", "extern",  "unsigned",
      "signed", "private",  "generic",  "read_only", "local",  "register"};
  std::map<std::string_view, Opportunity> by_word;
  for (const Token& token : input.tokens) {
    if (!optional.contains(token.text.substr(token.text.starts_with("__") ? 2 : 0))) continue;
    by_word[token.text].edits.push_back(erase(token.range));
  }
  Opportunities found;
  for (auto& [word, removal] : by_word) found.push_back(std::move(removal));
  return found;
}

}  // namespace clstress::passes
