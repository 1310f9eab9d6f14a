#include "language/kernel_cutter.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "core/cxx_for_opencl.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "language/directives.hpp"

namespace clstress {
namespace {

// What every kernel needs is declared under this name.
constexpr const char* always_needed = "";

// Variables are often named like kernels, so only a call needs a kernel.
std::string call_of(std::string_view kernel) { return std::string(kernel) + "("; }

void add_words(std::string_view text, bool with_calls, std::vector<std::string>& words) {
  const std::vector<Token> tokens = tokenize(text);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind != TokenKind::word) continue;
    words.emplace_back(tokens[i].text);
    if (with_calls && i + 1 < tokens.size() && tokens[i + 1].text == "(") {
      words.push_back(call_of(tokens[i].text));
    }
  }
}

// The names that C++ looks up for a range-based `for` and for a structured binding.
void add_implied_words(std::string_view text, std::vector<std::string>& words) {
  bool has_loop = false;
  bool follows_auto = false;
  for (const Token& token : tokenize(text)) {
    has_loop = has_loop || token.text == "for";
    if (has_loop && token.text == ":") words.insert(words.end(), {"begin", "end"});
    if (follows_auto && token.text == "[") {
      words.insert(words.end(), {"get", "tuple_size", "tuple_element"});
    }
    const bool may_qualify = token.kind == TokenKind::word || token.text.starts_with('&');
    follows_auto = token.text == "auto" || (follows_auto && may_qualify);
  }
}

// For each directive, the text that it governs: all from #if to #endif for a conditional, and the
// whole program for what affects later code, or is a conditional around such a directive.
std::vector<Range> reach_of(const std::vector<Directive>& directives) {
  constexpr Range everything{0, UINT32_MAX};
  std::vector<Range> reaches(directives.size(), everything);
  std::vector<std::vector<std::size_t>> open;  // The directives of each conditional.
  std::size_t lasting = 0;  // One past the last directive that affects later code.
  for (std::size_t i = 0; i < directives.size(); ++i) {
    const Directive& directive = directives[i];
    if (directive.keyword.starts_with("if")) {
      open.push_back({i});
    } else if (!open.empty() && directive.keyword.starts_with("el")) {
      open.back().push_back(i);
    } else if (!open.empty() && directive.keyword == "endif") {
      open.back().push_back(i);
      const std::size_t first = open.back().front();
      for (const std::size_t part : open.back()) {
        if (lasting <= first) reaches[part] = {directives[first].range.begin, directive.range.end};
      }
      open.pop_back();
    } else if (directive.keyword == "error" || directive.keyword == "warning" ||
               (directive.keyword == "pragma" && !contains(directive.text, "EXTENSION"))) {
      reaches[i] = directive.range;
    } else {
      lasting = i + 1;
    }
  }
  return reaches;
}

void add_argument_keys(const TopLevelDeclaration& kernel, std::set<std::string>& keys) {
  for (const std::string& parameter : kernel.parameters) {
    keys.insert({parameter, kernel.names.front() + "." + parameter});
  }
}

}  // namespace

KernelCutter::KernelCutter(const TestCase& test, Parser& parser,
                           const std::filesystem::path& folder)
    : test_(test),
      arguments_(std::exchange(test_.launch.arguments, {})),
      outline_(parser.outline(test, folder)),
      line_starts_{0},
      groups_(outline_.declarations.size() + 1) {
  test_.source.clear();
  for (std::uint32_t at = 0; at < outline_.text.size(); ++at) {
    if (outline_.text[at] == '\n') line_starts_.push_back(at + 1);
  }
  declaring_[always_needed].push_back(groups_.size() - 1);
  groups_.back().uses = outline_.pasted_macros;
  for (std::size_t i = 0; i < outline_.declarations.size(); ++i) {
    const TopLevelDeclaration& declaration = outline_.declarations[i];
    add_words(declaration.tokens, true, groups_[i].uses);
    if (is_cxx(test.options)) add_implied_words(declaration.tokens, groups_[i].uses);
    if (declaration.names.empty()) declaring_[always_needed].push_back(i);
    for (const std::string& name : declaration.names) {
      declaring_[declaration.is_kernel ? call_of(name) : name].push_back(i);
    }
    if (declaration.is_kernel && declaration.is_definition) {
      kernels_.push_back(declaration.names.front());
      add_argument_keys(declaration, argument_keys_);
    }
  }
  const std::string& launched = test.launch.kernel;
  if (!launched.empty() && (test.captured || std::ranges::count(kernels_, launched) != 0)) {
    only_kernel_ = launched;
    std::erase_if(kernels_, [&](const std::string& name) { return name != launched; });
  }
  split_into_pieces();
}

void KernelCutter::split_into_pieces() {
  const std::vector<TopLevelDeclaration>& declarations = outline_.declarations;
  const std::vector<Token> tokens = tokenize(outline_.text);
  const std::vector<Directive> directives = directives_in(outline_.text, tokens);
  const std::vector<Range> reaches = reach_of(directives);
  const std::size_t rest = declarations.size();
  auto directive = directives.begin();
  auto origin = outline_.origins.begin();
  std::size_t next = 0;  // The first declaration that does not end before the token.
  // Code that is not yet in a piece. It has no declaration if the preprocessor skipped it; what it
  // expanded to nothing goes with the declaration after it.
  std::optional<Range> code;
  std::size_t owner = rest;
  const auto finish_code = [&] {
    if (code) add_piece(owner, *code, "");
    code.reset();
    owner = rest;
  };

  std::uint32_t done = 0;
  for (const Token& token : tokens) {
    const std::uint32_t at = token.range.begin;
    if (at < done || token.kind == TokenKind::comment) continue;
    for (; origin != outline_.origins.end() && origin->offset <= at; ++origin) finish_code();
    for (; next < rest && declarations[next].range.end <= at; ++next) {
      if (owner == next) finish_code();
    }
    const bool is_inside = next < rest && declarations[next].range.begin <= at;
    if (is_inside && declarations[next].shares_range) {
      finish_code();
      const std::uint32_t end = done = declarations[next].range.end;
      for (; next < rest && declarations[next].range.end == end; ++next) {
        add_piece(next, {at, at}, "");
        pieces_.back().text = declarations[next].tokens;
      }
      while (directive != directives.end() && directive->range.begin < done) ++directive;
    } else if (directive != directives.end() && directive->range.begin == at) {
      finish_code();
      std::size_t group = rest;
      if (directive->keyword == "define" || directive->keyword == "undef") {
        group = groups_.size();
        groups_.emplace_back();
        declaring_[std::string(directive->operand)].push_back(group);
      } else if (is_inside &&
                 declarations[next].range.covers(reaches[directive - directives.begin()])) {
        group = next;
      }
      if (directive->keyword != "pragma" || directive->operand != "once") {
        add_piece(group, directive->range, directive->keyword.empty() ? "#" : directive->keyword);
      }
      done = (directive++)->range.end;
    } else {
      code = Range{code ? code->begin : at, token.range.end};
      if (is_inside) owner = next;
    }
  }
  finish_code();
}

void KernelCutter::add_piece(std::size_t group, Range range, std::string_view keyword) {
  const auto line_of = [&](std::uint32_t offset) {
    return static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) -
                                      line_starts_.begin() - 1);
  };
  const auto origin =
      std::prev(std::ranges::upper_bound(outline_.origins, range.begin, {}, &TextOrigin::offset));
  const std::uint32_t first = line_of(origin->offset);
  groups_[group].pieces.push_back(pieces_.size());
  pieces_.push_back({.text = outline_.text.substr(range.begin, range.size()),
                     .keyword = std::string(keyword),
                     .origin = static_cast<std::size_t>(origin - outline_.origins.begin()),
                     .line = origin->line + line_of(range.begin) - first,
                     .last_line = origin->line + line_of(range.end) - first,
                     .column = range.begin - line_starts_[line_of(range.begin)]});
  add_words(pieces_.back().text, false, groups_[group].uses);
}

TestCase KernelCutter::cut(const std::vector<std::string>& names) const {
  for (const std::string& name : names) refuse_unknown(name);
  const std::vector<std::size_t> groups = needed_groups(names);
  TestCase test = test_;
  test.source = text_of(pieces_of(groups));
  test.launch = launch_for(groups);
  return test;
}

void KernelCutter::refuse_unknown(const std::string& name) const {
  if (!only_kernel_.empty() && name != only_kernel_) {
    throw Error("it is a launch of the kernel '{}', not of '{}'", only_kernel_, name);
  }
  if (declaring_.contains(call_of(name))) return;
  if (!kernels_.empty()) {
    throw Error("there is no kernel '{}'; {}", name, suggestion_for(name, kernels_));
  }
  const Diagnostic* error = outline_.diagnosis.most_severe(Severity::error);
  throw Error("there is no kernel '{}', nor any other{}", name,
              error != nullptr ? ": " + error->located() : "; -D may be needed to select one");
}

std::vector<std::size_t> KernelCutter::needed_groups(const std::vector<std::string>& names) const {
  std::vector<std::size_t> needed;
  std::unordered_set<std::size_t> taken;
  std::unordered_set<const void*> followed;
  const auto need = [&](const std::string& name) {
    const auto found = declaring_.find(name);
    if (found == declaring_.end() || !followed.insert(&*found).second) return;
    for (const std::size_t group : found->second) {
      if (taken.insert(group).second) needed.push_back(group);
    }
  };
  need(always_needed);
  for (const std::string& name : names) need(call_of(name));
  for (std::size_t done = 0; done < needed.size();) {
    for (const std::string& name : groups_[needed[done++]].uses) need(name);
  }
  return needed;
}

// In order, and without the conditionals that are left empty.
std::vector<const KernelCutter::Piece*> KernelCutter::pieces_of(
    const std::vector<std::size_t>& groups) const {
  std::vector<std::size_t> indices;
  for (const std::size_t group : groups) {
    indices.insert(indices.end(), groups_[group].pieces.begin(), groups_[group].pieces.end());
  }
  std::ranges::sort(indices);
  std::vector<const Piece*> pieces;
  for (const std::size_t index : indices) {
    const Piece& piece = pieces_[index];
    if (piece.keyword == "endif") {
      while (!pieces.empty() && pieces.back()->keyword.starts_with("el")) pieces.pop_back();
      if (!pieces.empty() && pieces.back()->keyword.starts_with("if")) {
        pieces.pop_back();
        continue;
      }
    }
    pieces.push_back(&piece);
  }
  return pieces;
}

std::string KernelCutter::text_of(const std::vector<const Piece*>& pieces) const {
  constexpr std::uint32_t most_indentation = 100;
  constexpr std::uint32_t most_blank_lines = 5000;
  // Blank lines keep the numbers where they can, since then a line is also where its number says.
  bool needs_markers = std::ranges::any_of(pieces, [&](const Piece* piece) {
    return outline_.origins[piece->origin].file != outline_.origins.front().file;
  });
  std::string text;
  const Piece* last = nullptr;
  for (const Piece* piece : pieces) {
    const std::uint32_t gap = piece->line - (last != nullptr ? last->last_line : 1);
    needs_markers = needs_markers || gap > most_blank_lines;
    if (!needs_markers) {
      text.append(gap, '\n');
    } else {
      if (last != nullptr) text += '\n';
      // A #line before a directive may be in a branch that is skipped.
      const bool follows = last != nullptr && last->keyword.empty() &&
                           last->origin == piece->origin && last->last_line + 1 == piece->line;
      if (piece->keyword.empty() && !follows) {
        text += fmt::format("#line {} \"{}\"\n", piece->line, outline_.origins[piece->origin].file);
      }
    }
    const bool starts_line = text.empty() || text.back() == '\n';
    text.append(starts_line ? std::min(piece->column, most_indentation) : 1, ' ');
    text += piece->text;
    last = piece;
  }
  return text + "\n";
}

Launch KernelCutter::launch_for(const std::vector<std::size_t>& groups) const {
  std::set<std::string> keys;
  for (const std::size_t group : groups) {
    if (group < outline_.declarations.size()) add_argument_keys(outline_.declarations[group], keys);
  }
  Launch launch = test_.launch;
  for (const auto& [key, value] : arguments_) {
    // A key that fits no kernel at all stays, to be reported as the mistake that it is.
    if (keys.contains(key) || !argument_keys_.contains(key)) launch.arguments.emplace(key, value);
  }
  return launch;
}

}  // namespace clstress
