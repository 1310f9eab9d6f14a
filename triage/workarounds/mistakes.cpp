// constant local int x;  ->  local int x;
// Code with errors has no tree to edit, so this takes away a word of the line that the parser
// blames, or else the line.
#include "triage/workarounds/patient.hpp"

#include "core/text.hpp"

namespace clstress::remedies {

Remedies mistakes(const Patient& patient) {
  const Diagnostic* error = patient.program.diagnosis.gravest(Severity::error);
  const std::string& source = patient.program.source;
  const std::vector<std::string_view> lines = split(source, '\n');
  if (error == nullptr || !error->file.empty() || error->line == 0 || error->line > lines.size())
    return {};
  const std::string_view text = trim(lines[error->line - 1]);
  if (text.empty()) return {};
  const auto begin = static_cast<std::uint32_t>(text.data() - source.data());
  const Range line{begin, begin + static_cast<std::uint32_t>(text.size())};

  Remedies found;
  for (const Token& token : tokenize(source)) {
    if (!line.covers(token.range) || token.kind != TokenKind::word) continue;
    found.push_back({fmt::format("Remove '{}' from line {}", token.text, error->line),
                     {patient.erase(token.range)},
                     0.9});
  }
  found.push_back({"Remove the line " + patient.quoted(line), {patient.erase(line)}, 0.1});
  return found;
}

}  // namespace clstress::remedies
