// Enough of the preprocessor to tell which file `#include MACRO` names. No condition is evaluated,
// so a macro has a value only if that is the same whichever branches the driver takes.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clstress::capture {

class Macros {
 public:
  // `text` is what follows #define.
  void define(std::string_view text);
  void undefine(std::string_view name);
  void enter_branch() { branches_.push_back(++branch_count_); }
  void leave_branch();

  // The text with its macros expanded; nothing if that depends on a condition, or does not end.
  std::optional<std::string> expand(std::string_view text) const;

 private:
  using Words = std::vector<std::string>;

  struct Definition {
    std::optional<Words> parameters;
    Words body;

    bool operator==(const Definition&) const = default;
  };

  struct Macro {
    std::vector<Definition> candidates;  // Those that may be in force.
    std::vector<unsigned> branches;      // Around the last #define.
  };

  const Definition* find(const std::string& name) const;
  Words expanded(const Words& words, Words& active, std::size_t& steps) const;
  Words substituted(const Definition& macro, const std::vector<Words>& arguments, Words& active,
                    std::size_t& steps) const;

  std::map<std::string, Macro, std::less<>> macros_;
  std::vector<unsigned> branches_;  // Each branch of a conditional has a number of its own.
  unsigned branch_count_ = 0;
};

}  // namespace clstress::capture
