// global int *restrict a, global int *restrict b  ->  global int *a, global int *b
#include "triage/workarounds/patient.hpp"

namespace clstress::remedies {

Remedies qualifiers(const Patient& patient) {
  struct Qualifier {
    std::string_view word;
    double promise;
    Meaning meaning;
  };
  const std::vector<Token> tokens = tokenize(patient.program.source);
  Remedies found;
  for (const auto& [word, promise, meaning] :
       {Qualifier{"restrict", 0.6, Meaning::kept}, Qualifier{"inline", 0.5, Meaning::kept},
        Qualifier{"const", 0.15, Meaning::kept}, Qualifier{"volatile", 0.4, Meaning::changed},
        Qualifier{"static", 0.2, Meaning::changed}}) {
    Remedy remedy{"", {}, promise, meaning};
    for (const Token& token : tokens) {
      if (token.text == word) remedy.edits.push_back(patient.erase(token.range));
    }
    remedy.description =
        fmt::format("Remove {}'{}'", remedy.edits.size() > 1 ? "every " : "", word);
    if (!remedy.edits.empty()) found.push_back(std::move(remedy));
  }
  return found;
}

}  // namespace clstress::remedies
