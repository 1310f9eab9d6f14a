// #if A / a / #else / b / #endif  ->  a,  or b,  or nothing        #define N 4 / x = N;  ->  x = 4;
// Pragmas go in the same way, one at a time.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// `marks` are the #if, each #elif and #else, and the #endif.
void offer_branches(const std::vector<Range>& marks, Opportunities& found) {
  const Range whole{marks.front().begin, marks.back().end};
  found.push_back({{erase(whole)}, whole});
  for (std::size_t i = 0; i + 1 < marks.size(); ++i) {
    found.push_back({keep_only(whole, {marks[i].end, marks[i + 1].begin}), whole, 1});
  }
}

Opportunity expand_macro(const PassInput& input, Range definition) {
  const auto words = input.tokens_in(definition);
  Opportunity expansion{{erase(definition)}, definition, 2};
  for (const Token& token : input.tokens_in({definition.end, UINT32_MAX})) {
    if (token.text != words[2].text) continue;
    expansion.edits.push_back(replace(token.range, joined(words.subspan(3))));
  }
  return expansion;
}

}  // namespace

Opportunities directives(const PassInput& input) {
  Opportunities found;
  std::vector<std::vector<Range>> open;
  for (const Range directive : directive_ranges(input)) {
    const auto words = input.tokens_in(directive);
    const std::string_view verb = words.size() > 1 ? words[1].text : "";
    if (verb.starts_with("if")) {
      open.push_back({directive});
    } else if ((verb.starts_with("el") || verb == "endif") && !open.empty()) {
      open.back().push_back(directive);
      if (verb != "endif") continue;
      offer_branches(open.back(), found);
      open.pop_back();
    } else {
      found.push_back({{erase(directive)}, directive});
      const bool is_plain_macro =
          verb == "define" && words.size() > 3 && words[3].range.begin > words[2].range.end;
      if (is_plain_macro) found.push_back(expand_macro(input, directive));
    }
  }
  return found;
}

}  // namespace clstress::passes
