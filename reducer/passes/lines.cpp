// Any line  ->  nothing
// For text that does not parse.
#include "core/text.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities lines(const PassInput& input) {
  if (is_fully_parsed(input)) return {};
  const std::string& source = input.program.source;
  Opportunities found;
  for (const std::string_view line : split(source, '\n')) {
    if (trim(line).empty()) continue;
    const auto begin = static_cast<std::uint32_t>(line.data() - source.data());
    const Range range{begin,
                      static_cast<std::uint32_t>(std::min(begin + line.size() + 1, source.size()))};
    found.push_back({{{range, ""}}, range});
  }
  return found;
}

}  // namespace clstress::passes
