// kernel void blur(global pixel *image) {...}  ->  kernel void k(global T *a) {...}
#include "reducer/passes/names.hpp"

#include <set>

#include "core/text.hpp"
#include "language/numeric.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// The letters from which a new name for this declaration is made; empty if it declares no name.
std::string_view letters_for(const Node& node) {
  switch (node.kind) {
    case Kind::function: return node.is_kernel ? "k" : "f";
    case Kind::parameter:
    case Kind::variable: return "abcdeghijnpqrtuv";
    case Kind::field: return "m";
    case Kind::record:
    case Kind::enumeration: return "S";
    case Kind::alias: return "T";
    case Kind::enumerator: return "E";
    case Kind::namespace_: return "N";
    case Kind::label: return "L";
    default: return "";
  }
}

bool may_be_users_name(std::string_view word) {
  constexpr std::string_view keywords =
      " auto bool break case const constant continue default define defined elif else endif enum"
      " extern for generic global goto ifdef ifndef include inline kernel local pipe pragma private"
      " read_only read_write register restrict return signed sizeof static struct switch typedef"
      " undef union unsigned void volatile while write_only ";
  return word.size() > 2 && !word.starts_with("_") && !word.starts_with("CLK_") &&
         !word.ends_with("_t") && !numeric_of(word) &&
         !contains(keywords, " " + std::string(word) + " ");
}

// The positions of words that belong to the language even if the file declares the same name, as in
// `v.x` and `step(a, b)`.
std::set<std::uint32_t> language_words(const PassInput& input) {
  std::set<std::uint32_t> starts;
  for (const Node& node : input.program.nodes) {
    const bool is_builtin = node.kind == Kind::call && node.target == nullptr;
    if (node.editable && (is_builtin || node.kind == Kind::swizzle)) {
      starts.insert(node.name_range.begin);
    }
  }
  for (const Opportunity& attribute : attributes(input)) {
    int depth = 0;
    for (const Token& token : input.tokens_in(attribute.site)) {
      depth += (token.text == "(") - (token.text == ")");
      if (depth == 2) starts.insert(token.range.begin);
    }
  }
  for (const Range directive : directive_ranges(input)) {
    const auto words = input.tokens_in(directive);
    if (words.size() < 2 || words[1].text != "pragma") continue;
    for (const Token& token : words) starts.insert(token.range.begin);
  }
  return starts;
}

Opportunities renamings(const PassInput& input, bool undeclared_too) {
  std::map<std::string_view, std::string_view> letters;
  for (const Node& node : input.program.nodes) {
    // A range-based loop looks for these two by name.
    if (input.program.is_cxx && (node.name == "begin" || node.name == "end")) continue;
    if (!letters_for(node).empty()) letters.emplace(node.name, letters_for(node));
  }
  const std::set<std::uint32_t> fixed = language_words(input);
  std::set<std::string> taken;
  std::map<std::string_view, std::size_t> places;
  Opportunities found;
  for (const Token& token : input.tokens) {
    if (token.kind != TokenKind::word) continue;
    if (undeclared_too && may_be_users_name(token.text)) letters.emplace(token.text, "w");
    if (!letters.contains(token.text) || fixed.contains(token.range.begin)) {
      taken.emplace(token.text);
      continue;
    }
    const auto [place, is_new] = places.emplace(token.text, found.size());
    if (is_new) found.push_back({.renaming = {std::string(token.text), ""}});
    found[place->second].edits.push_back({token.range, ""});
  }

  std::map<std::string_view, std::size_t> drawn;
  for (Opportunity& change : found) {
    auto& [old_name, new_name] = change.renaming;
    const std::string_view choices = letters.at(old_name);
    do {
      const std::size_t count = drawn[choices]++;
      const std::size_t round = count / choices.size();
      new_name = choices[count % choices.size()] + (round > 0 ? std::to_string(round) : "");
    } while (taken.contains(new_name));
    for (Edit& edit : change.edits) edit.text = new_name;
  }
  return found;
}

}  // namespace

Opportunities declared_names(const PassInput& input) { return renamings(input, false); }

Opportunities all_names(const PassInput& input) {
  return renamings(input, !is_fully_parsed(input));
}

}  // namespace clstress::passes
