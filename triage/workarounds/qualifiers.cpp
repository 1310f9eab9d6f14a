// global int *restrict a, global int *restrict b  ->  global int *a, global int *b
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals qualifiers(const ProposerInput& input) {
  struct Qualifier {
    std::string_view word;
    double priority;
    Meaning meaning;
  };
  const std::vector<Token> tokens = tokenize(input.program.source);
  Proposals found;
  for (const auto& [word, priority, meaning] :
       {Qualifier{"restrict", 0.6, Meaning::kept}, Qualifier{"inline", 0.5, Meaning::kept},
        Qualifier{"const", 0.15, Meaning::kept}, Qualifier{"static", 0.2, Meaning::changed}}) {
    Proposal proposal{.priority = priority, .meaning = meaning, .kind = std::string(word)};
    for (const Token& token : tokens) {
      if (token.text == word) proposal.edits.push_back(input.erase(token.range));
    }
    proposal.description =
        fmt::format("Remove {}'{}'", proposal.edits.size() > 1 ? "every " : "", word);
    if (!proposal.edits.empty()) found.push_back(std::move(proposal));
  }
  return found;
}

}  // namespace clstress::workarounds
