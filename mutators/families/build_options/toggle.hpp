// Toggles a build option that takes no value.
#pragma once

#include <string>
#include <vector>

#include "core/words.hpp"
#include "mutators/mutation.hpp"

namespace clstress::build_options {

// Adds the option to the mutant's, or removes it if it is there.
inline void toggle_option(Mutation& m, const std::string& option) {
  std::vector<std::string> words = split_words(m.options);
  if (std::erase(words, option) == 0) words.push_back(option);
  m.options = option_line(words);
}

}  // namespace clstress::build_options
