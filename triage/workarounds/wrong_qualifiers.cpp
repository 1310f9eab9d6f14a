// constant local int x;  ->  local int x;
// Code with errors has no syntax tree, so this removes a qualifier from the line of the error.
// A wrong address space may also be on the parameter that the line passes a pointer to.
#include "core/text.hpp"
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
    const std::size_t line = std::ranges::count(words, word) != 0 ? input.line_of(token.range) : 0;
    const bool is_space = word == "global" || word == "local" || word == "constant";
    if (line == 0 || (line != error->line && !(is_space && contains(error->text, "address space"))))
      continue;
    found.push_back({fmt::format("Remove '{}' from line {}", token.text, line),
                     {input.erase(token.range)},
                     line == error->line ? 0.9 : 0.8});
  }
  return found;
}

}  // namespace clstress::workarounds
