// Any one, two or three tokens in a row, or the rest of a bracket from a colon  ->  nothing
// The last resort, for text that does not parse and for what the other passes do not know.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

bool is_balanced(std::span<const Token> run) {
  const auto count = [&](std::string_view text) {
    return std::ranges::count(run, text, &Token::text);
  };
  return count("(") == count(")") && count("[") == count("]") && count("{") == count("}");
}

}  // namespace

Opportunities token_runs(const PassInput& input) {
  constexpr unsigned longest_run = 3;
  // In a file that parses, this pass finds little, and each candidate costs a whole parse.
  constexpr std::size_t most_parsed_tokens = 250;
  const std::vector<Token>& tokens = input.tokens;
  const bool is_parsed = is_fully_parsed(input);
  if (tokens.size() > most_parsed_tokens && is_parsed) return {};

  Opportunities found;
  for (unsigned length = 1; length <= longest_run; ++length) {
    for (std::size_t i = 0; i + length <= tokens.size(); ++i) {
      if (is_parsed && !is_balanced(std::span(tokens).subspan(i, length))) continue;
      const Range run{tokens[i].range.begin, tokens[i + length - 1].range.end};
      const Range around{tokens[i > 0 ? i - 1 : 0].range.begin,
                         tokens[std::min(i + length, tokens.size() - 1)].range.end};
      found.push_back({{erase(run)}, around, length});
    }
  }
  const std::vector<std::size_t> closers = closers_of(tokens);
  for (std::size_t open = 0; open < tokens.size(); ++open) {
    for (std::size_t i = open + 1; i < closers[open]; i = std::max(i, closers[i]) + 1) {
      const Range rest{tokens[i].range.begin, tokens[closers[open]].range.begin};
      if (tokens[open].text == "(" && tokens[i].text == ":") found.push_back({{erase(rest)}, rest});
    }
  }
  return found;
}

}  // namespace clstress::passes
