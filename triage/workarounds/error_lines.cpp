// constant local int x;  ->  local int x;
// Code with errors has no syntax tree, so this removes a word from the line of the error, or the
// whole line.
#include "triage/workarounds/proposer.hpp"

#include "core/text.hpp"

namespace clstress::workarounds {

Proposals error_lines(const ProposerInput& input) {
  const Diagnostic* error = input.program.diagnosis.most_severe(Severity::error);
  const std::string& source = input.program.source;
  const std::vector<std::string_view> lines = split(source, '\n');
  if (error == nullptr || !error->file.empty() || error->line == 0 || error->line > lines.size())
    return {};
  const std::string_view text = trim(lines[error->line - 1]);
  if (text.empty()) return {};
  const auto begin = static_cast<std::uint32_t>(text.data() - source.data());
  const Range line{begin, begin + static_cast<std::uint32_t>(text.size())};

  Proposals found;
  for (const Token& token : tokenize(source)) {
    if (!line.covers(token.range) || token.kind != TokenKind::word) continue;
    found.push_back({fmt::format("Remove '{}' from line {}", token.text, error->line),
                     {input.erase(token.range)},
                     0.9});
  }
  found.push_back({"Remove the line " + input.quoted(line), {input.erase(line)}, 0.1});
  return found;
}

}  // namespace clstress::workarounds
