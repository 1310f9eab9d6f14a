// __attribute__((aligned(64))) int x;  ->  int x;
// The same for a pragma.
#include "core/text.hpp"
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

namespace {

// The end of the parentheses that follow a token; 0 if they are never closed.
std::uint32_t end_of_arguments(std::span<const Token> following) {
  int depth = 0;
  for (const Token& token : following) {
    if (token.text == "(") ++depth;
    if (token.text == ")") --depth;
    if (depth <= 0) return token.text == ")" ? token.range.end : 0;
  }
  return 0;
}

// "aligned" or "unroll". The text of a _Pragma is one token.
std::string first_name_in(std::span<const Token> tokens) {
  const auto name = std::ranges::find_if(tokens, [](const Token& one) { return one.text != "("; });
  if (name == tokens.end()) return "";
  const std::string_view text = name->text.substr(name->text.starts_with('"') ? 1 : 0);
  return std::string(text.substr(0, text.find_first_of(" (\"")));
}

bool only_advises(std::string_view text) {
  return std::ranges::any_of(std::array{"inline", "unroll", "hint", "optnone", "unused",
                                        "clang loop", "reqd_work_group_size"},
                             [&](std::string_view word) { return contains(text, word); });
}

}  // namespace

Proposals attributes(const ProposerInput& input) {
  Proposals found;
  const std::string& source = input.program.source;
  const std::vector<Token> tokens = tokenize(source);
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    Range range{tokens[i].range.begin, 0};
    if (tokens[i].text == "__attribute__" || tokens[i].text == "_Pragma") {
      range.end = end_of_arguments(std::span(tokens).subspan(i + 1));
    } else if (tokens[i].text == "#" && tokens[i + 1].text == "pragma") {
      range.end = static_cast<std::uint32_t>(
          std::min(source.find_first_of("\r\n", range.begin), source.size()));
    }
    if (range.end == 0 || contains(input.program.text(range), "EXTENSION")) continue;
    found.push_back({"Remove " + input.quoted(range),
                     {input.erase(range)},
                     0.7,
                     only_advises(input.program.text(range)) ? Meaning::kept : Meaning::changed,
                     std::nullopt,
                     first_name_in(std::span(tokens).subspan(i + 2))});
  }
  return found;
}

}  // namespace clstress::workarounds
