// constant local int x;  ->  local int x;
// Code with errors has no syntax tree, so this removes a qualifier from the line of the error.
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals wrong_qualifiers(const ProposerInput& input) {
  constexpr std::array<std::string_view, 13> words{
      "const",   "constant",  "extern",     "generic",  "global", "inline",    "local",
      "private", "read_only", "read_write", "restrict", "static", "write_only"};
  const Diagnostic* error = input.program.diagnosis.most_severe(Severity::error);
  if (error == nullptr || !error->file.empty()) return {};
  Proposals found;
  for (const Token& token : tokenize(input.program.source)) {
    const std::string_view word = token.text.substr(token.text.starts_with("__") ? 2 : 0);
    if (std::ranges::count(words, word) == 0 || input.line_of(token.range) != error->line) continue;
    found.push_back({fmt::format("Remove '{}' from line {}", token.text, error->line),
                     {input.erase(token.range)},
                     0.9});
  }
  return found;
}

}  // namespace clstress::workarounds
