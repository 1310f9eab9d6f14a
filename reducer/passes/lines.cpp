// Any line  ->  nothing
// For text with no tree.
#include "core/text.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities lines(const Subject& subject) {
  if (is_fully_parsed(subject)) return {};
  const std::string& source = subject.program.source;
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
