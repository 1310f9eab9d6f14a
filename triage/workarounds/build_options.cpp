// -cl-std=CL1.2 -cl-mad-enable  ->  -cl-std=CL1.2
#include "core/words.hpp"
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals build_options(const ProposerInput& input) {
  Proposals found;
  const std::vector<std::string> words = split_words(input.test.options);
  for (const std::string& word : words) {
    const bool tunes = word.starts_with("-cl-") || word.starts_with("-O") || word == "-g";
    if (!tunes || word.starts_with("-cl-std")) continue;
    std::vector<std::string> rest = words;
    std::erase(rest, word);
    found.push_back({"Build without " + word,
                     {},
                     0.95,
                     word == "-cl-single-precision-constant" ? Meaning::changed : Meaning::kept,
                     option_line(rest),
                     word});
  }
  return found;
}

}  // namespace clstress::workarounds
