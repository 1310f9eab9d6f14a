// float8 a = convert_float8(vload8(0, p));  ->  float2 a = convert_float2(vload2(0, p));
// One width changes throughout the file, in types and in the names of built-ins.
#include "language/constructs.hpp"
#include "language/numeric.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities widths(const PassInput& input) {
  constexpr const char* digits = "0123456789";
  std::map<unsigned, std::vector<Range>> mentions;
  for (const Token& token : input.tokens) {
    const std::string_view word = token.text;
    const std::size_t first = word.find_first_of(digits);
    const bool has_width =
        numeric_of(word.starts_with("as_") ? word.substr(3) : word) || without_width(word) != word;
    if (first == std::string_view::npos || !has_width) continue;
    const std::size_t end = std::min(word.find_first_not_of(digits, first), word.size());
    const std::uint32_t at = token.range.begin;
    mentions[end - first > 1 ? 16 : word[first] - '0'].push_back(
        {at + static_cast<std::uint32_t>(first), at + static_cast<std::uint32_t>(end)});
  }
  Opportunities found;
  for (const auto& [width, ranges] : mentions) {
    for (unsigned level = 0; 1U << level < width; ++level) {
      const std::string narrower = level == 0 ? "" : std::to_string(1U << level);
      Opportunity change{.level = level, .label = fmt::format("{} to {}", width, narrower)};
      for (const Range range : ranges) change.edits.push_back({range, narrower});
      found.push_back(std::move(change));
    }
  }
  return found;
}

}  // namespace clstress::passes
