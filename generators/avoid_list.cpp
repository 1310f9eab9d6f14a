#include "generators/avoid_list.hpp"

#include <algorithm>

#include "language/builtin_properties.hpp"
#include "language/constructs.hpp"
#include "language/tokens.hpp"

namespace clstress::generators {

NameSet constructs_in_text(std::string_view source) {
  NameSet names;
  const std::vector<Token> tokens = tokenize(source);
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string_view word = tokens[i].text;
    if (word == "for" || word == "while") {
      names.emplace("loop");
    } else if (word == "if" || word == "switch" || word == "goto") {
      names.emplace(word);
    } else if (tokens[i + 1].text == "(" && find_builtin_properties(word) != nullptr) {
      names.insert(without_width(word));
    }
  }
  return names;
}

bool is_avoided(const NameSet& constructs, const AvoidList& avoid) {
  return std::ranges::any_of(avoid, [&](const std::vector<std::string>& needed) {
    return !needed.empty() &&
           std::ranges::all_of(needed, [&](const auto& name) { return constructs.contains(name); });
  });
}

}  // namespace clstress::generators
