// __kernel void k(__global unsigned int *p)  ->  kernel void k(global uint *p)
// Of two spellings of one thing, the shorter.
#include "core/text.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities spellings(const PassInput& input) {
  constexpr std::array<std::string_view, 9> prefixed{"__kernel",    "__global",     "__local",
                                                     "__constant",  "__private",    "__generic",
                                                     "__read_only", "__write_only", "__read_write"};
  constexpr std::array<std::string_view, 4> integers{"char", "short", "int", "long"};
  const std::vector<Token>& tokens = input.tokens;
  std::map<std::string_view, Opportunity> by_word;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (std::ranges::count(prefixed, token.text) != 0) {
      by_word[token.text].edits.push_back({token.range, std::string(token.text.substr(2))});
    } else if (token.text == "unsigned" && i + 1 < tokens.size()) {
      const bool is_alone = std::ranges::count(integers, tokens[i + 1].text) == 0;
      const Token& last = tokens[is_alone ? i : i + 1];
      by_word[token.text].edits.push_back(
          {{token.range.begin, last.range.end}, "u" + std::string(is_alone ? "int" : last.text)});
    }
  }
  Opportunities found;
  for (auto& [word, change] : by_word) {
    change.label = word;
    found.push_back(std::move(change));
  }
  return found;
}

}  // namespace clstress::passes
