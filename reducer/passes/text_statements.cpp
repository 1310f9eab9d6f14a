// a; b { c; d; } e;  ->  b { d; }
// For text that does not parse: removes what ends in a semicolon or a brace, outermost first.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities text_statements(const PassInput& input) {
  if (is_fully_parsed(input)) return {};
  const std::vector<Token>& tokens = input.tokens;
  const std::vector<Range> skipped = directive_ranges(input);
  auto directive = skipped.begin();
  Opportunities found;
  std::vector<std::optional<std::uint32_t>> starts(1);  // Of the segment open at each depth.
  int parentheses = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    while (directive != skipped.end() && directive->end <= tokens[i].range.begin) ++directive;
    if (directive != skipped.end() && directive->covers(tokens[i].range)) continue;
    const std::string_view text = tokens[i].text;
    if (text == "}" && starts.size() > 1) starts.pop_back();
    if (!starts.back()) starts.back() = tokens[i].range.begin;
    if (text == "{") starts.emplace_back();
    parentheses = std::max(parentheses + (text == "(") - (text == ")"), 0);
    const std::string_view next = i + 1 < tokens.size() ? tokens[i + 1].text : "";
    if ((text == ";" && parentheses == 0) || (text == "}" && next != ";" && next != "else")) {
      const Range segment{*std::exchange(starts.back(), std::nullopt), tokens[i].range.end};
      found.push_back({{erase(segment)}, segment, static_cast<unsigned>(starts.size())});
    }
  }
  return found;
}

}  // namespace clstress::passes
