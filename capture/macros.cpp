#include "capture/macros.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "language/tokens.hpp"

namespace clstress::capture {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t most_expansion_steps = 2000;

struct NoFixedExpansion {};

// White space between two tokens is the word " ", since it counts in a string that # makes.
Words words_of(std::string_view text) {
  const std::string joined = replace_all(replace_all(text, "\\\r\n", ""), "\\\n", "");
  Words words;
  std::size_t end = 0;
  for (const Token& token : tokenize(joined)) {
    if (token.kind == TokenKind::comment) continue;
    const bool is_adjacent = words.empty() || token.range.begin == end;
    if (!is_adjacent) words.emplace_back(" ");
    if (token.text == "#" && !words.empty() && words.back() == "#") {
      words.back() = "##";
    } else {
      words.emplace_back(token.text);
    }
    end = token.range.end;
  }
  return words;
}

std::size_t skip_space(const Words& words, std::size_t at) {
  return at < words.size() && words[at] == " " ? at + 1 : at;
}

// `at` is after the opening parenthesis, and is left after the closing one.
std::optional<std::vector<Words>> take_list(const Words& words, std::size_t& at) {
  std::vector<Words> items(1);
  for (int depth = 0; at < words.size();) {
    const std::string& word = words[at++];
    Words& item = items.back();
    if (depth == 0 && (word == "," || word == ")")) {
      if (!item.empty() && item.back() == " ") item.pop_back();
      if (word == ")") return items;
      items.emplace_back();
    } else if (word != " " || !item.empty()) {
      depth += static_cast<int>(word == "(") - static_cast<int>(word == ")");
      item.push_back(word);
    }
  }
  return std::nullopt;
}

bool is_prefix(const std::vector<unsigned>& start, const std::vector<unsigned>& whole) {
  return std::ranges::mismatch(start, whole).in1 == start.end();
}

}  // namespace

void Macros::define(std::string_view text) {
  const Words words = words_of(text);
  if (words.empty()) return;
  Definition definition;
  std::size_t at = 1;
  if (at < words.size() && words[at] == "(") {
    Words& parameters = definition.parameters.emplace();
    for (const Words& item : take_list(words, ++at).value_or(std::vector<Words>())) {
      parameters.push_back(join(item, ""));
    }
  }
  definition.body.assign(words.begin() + static_cast<std::ptrdiff_t>(skip_space(words, at)),
                         words.end());
  Macro& macro = macros_[words.front()];
  if (branches_.empty()) macro.candidates.clear();
  std::erase(macro.candidates, definition);
  macro.candidates.push_back(std::move(definition));
  macro.branches = branches_;
}

// Under a condition, the macro may still be defined.
void Macros::undefine(std::string_view name) {
  if (branches_.empty()) macros_.erase(std::string(name));
}

void Macros::leave_branch() {
  if (!branches_.empty()) branches_.pop_back();
}

const Macros::Definition* Macros::find(const std::string& name) const {
  const auto found = macros_.find(name);
  if (found == macros_.end()) return nullptr;
  const Macro& macro = found->second;
  if (macro.candidates.size() > 1 && !is_prefix(macro.branches, branches_))
    throw NoFixedExpansion{};
  return &macro.candidates.back();
}

Words Macros::substituted(const Definition& macro, const std::vector<Words>& arguments,
                          Words& active, std::size_t& steps) const {
  const Words parameters = macro.parameters.value_or(Words());
  if (parameters.size() != arguments.size()) throw NoFixedExpansion{};
  const auto argument_for = [&](std::size_t at) -> const Words* {
    if (at >= macro.body.size()) return nullptr;
    const auto found = std::ranges::find(parameters, macro.body[at]);
    return found == parameters.end() ? nullptr : &arguments[found - parameters.begin()];
  };
  Words result;
  for (std::size_t at = 0; at < macro.body.size(); ++at) {
    const std::size_t next = skip_space(macro.body, at + 1);
    if (macro.body[at] == "##") throw NoFixedExpansion{};
    if (macro.body[at] == "#" && argument_for(next) != nullptr) {
      result.push_back('"' + join(*argument_for(next), "") + '"');
      at = next;
    } else if (const Words* argument = argument_for(at)) {
      std::ranges::move(expanded(*argument, active, steps), std::back_inserter(result));
    } else {
      result.push_back(macro.body[at]);
    }
  }
  return result;
}

// `active` holds the macros that are being expanded, which are not expanded again.
Words Macros::expanded(const Words& words, Words& active, std::size_t& steps) const {
  Words result;
  for (std::size_t at = 0; at < words.size();) {
    if (++steps > most_expansion_steps) throw NoFixedExpansion{};
    const std::string& word = words[at++];
    const Definition* macro = std::ranges::count(active, word) == 0 ? find(word) : nullptr;
    std::optional<std::vector<Words>> arguments{std::in_place};
    if (macro != nullptr && macro->parameters) {
      std::size_t next = skip_space(words, at);
      arguments.reset();
      if (next < words.size() && words[next] == "(") arguments = take_list(words, ++next);
      if (arguments) at = next;
    }
    if (macro == nullptr || !arguments) {
      result.push_back(word);
      continue;
    }
    const Words body = substituted(*macro, *arguments, active, steps);
    active.push_back(word);
    std::ranges::move(expanded(body, active, steps), std::back_inserter(result));
    active.pop_back();
  }
  return result;
}

std::optional<std::string> Macros::expand(std::string_view text) const {
  Words active;
  std::size_t steps = 0;
  try {
    return join(expanded(words_of(text), active, steps), "");
  } catch (const NoFixedExpansion&) {
    return std::nullopt;
  }
}

}  // namespace clstress::capture
