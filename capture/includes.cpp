#include "capture/includes.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "capture/directives.hpp"
#include "capture/macros.hpp"
#include "core/case_file.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "watchdog/supervision/include_folders.hpp"

namespace clstress::capture {
namespace {

constexpr std::size_t most_nesting = 200;  // Clang's own limit.
constexpr std::string_view begin_mark = "// begin ";

struct Header {
  fs::path path;  // Absolute for a file, and relative for a header program.
  std::string text;
};

// Takes the blanks before it too.
std::string take_quoted_option(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
  const std::string_view word = first_option_word(rest);
  rest.remove_prefix(word.size());
  return std::string(word);
}

std::string take_option(std::string_view& rest) {
  return replace_all(take_quoted_option(rest), "\"", "");
}

// Moves each -I from the options to `folders`, and leaves the other bytes as they are.
std::string without_include_options(const BuildInput& input, std::vector<fs::path>& folders) {
  std::string kept;
  for (std::string_view rest = input.options; !rest.empty();) {
    const std::string_view before = rest;
    const std::string word = take_option(rest);
    std::string folder = word.starts_with("-I") ? word.substr(2) : "";
    if (word == "-I") folder = take_option(rest);
    if (folder.empty()) {
      kept += before.substr(0, before.size() - rest.size());
    } else {
      folders.push_back((input.folder / folder).lexically_normal());
    }
  }
  return folders.empty() ? kept : std::string(trim(kept));
}

Macros macros_of(std::string_view options) {
  Macros macros;
  while (!options.empty()) {
    std::string word = take_quoted_option(options);
    if (word == "-D") word += take_quoted_option(options);
    if (word.starts_with("-D\"")) word = replace_all(word, "\"", "");
    if (!word.starts_with("-D")) continue;
    const std::size_t equals = word.find('=');
    macros.define(equals == std::string::npos ? word.substr(2) + " 1"
                                              : word.replace(equals, 1, " ").substr(2));
  }
  return macros;
}

bool is_header_name(std::string_view text) {
  return text.size() > 2 && ((text.starts_with('"') && text.ends_with('"')) ||
                             (text.starts_with('<') && text.ends_with('>')));
}

bool is_pragma_once(const Directive& directive) {
  return directive.name == "pragma" && directive.operand == "once";
}

class Inliner {
 public:
  Inliner(const BuildInput& input, std::vector<fs::path> folders)
      : input_(input), folders_(std::move(folders)), macros_(macros_of(input.options)) {
    // Drivers look in the working folder as well.
    folders_.push_back(input.folder);
  }

  void copy(const Header& file, const Directives& directives) {
    open_.push_back(file.path);
    std::vector<std::size_t> count_before_branch;
    std::size_t copied = 0;
    for (const Directive& directive : directives.all) {
      const std::string_view name = directive.name;
      const bool is_guard = directives.guarded && &directive == &directives.all.front();
      if (name.starts_with("if") && !is_guard) {
        count_before_branch.push_back(included_once_.size());
        macros_.enter_branch();
      } else if ((name.starts_with("el") || name == "endif") && !count_before_branch.empty()) {
        included_once_.resize(count_before_branch.back());
        macros_.leave_branch();
        if (name == "endif") {
          count_before_branch.pop_back();
        } else {
          macros_.enter_branch();
        }
      } else if (name == "define") {
        macros_.define(directive.rest);
      } else if (name == "undef") {
        macros_.undefine(directive.operand);
      } else if (name == "include" || (open_.size() > 1 && is_pragma_once(directive))) {
        output.append(file.text, copied, directive.begin - copied);
        copied =
            name != "include" || include(directive, file.path) ? directive.end : directive.begin;
        if (copied == directive.end && name == "include" && !is_header_name(directive.operand)) {
          copied += directive.rest.size() - directive.operand.size();
        }
      }
    }
    output.append(file.text, copied);
    open_.pop_back();
    if (output.size() > most_kernel_bytes) throw Error("too large");
  }

  std::string output;
  bool needs_files = false;

 private:
  // False when the directive must stay.
  bool include(const Directive& directive, const fs::path& includer) {
    const bool is_literal = is_header_name(directive.operand);
    const std::optional<std::string> operand =
        is_literal ? std::string(directive.operand) : macros_.expand(directive.rest);
    const auto header =
        operand && is_header_name(*operand) ? find(*operand, includer) : std::nullopt;
    // A macro that nothing defines is in a dead branch, or is the build's error.
    needs_files |= !header && !is_literal && operand != directive.rest;
    if (!header) return false;
    if (std::ranges::count(included_once_, header->path) != 0) return true;
    if (std::ranges::count(open_, header->path) != 0 || open_.size() > most_nesting) {
      needs_files = true;
      return false;
    }
    const Directives directives = scan_directives(header->text);
    const bool once = std::ranges::any_of(directives.all, is_pragma_once);
    if (once || directives.guarded) included_once_.push_back(header->path);
    const std::string name = header->path.filename();
    output += fmt::format("{}{}\n", begin_mark, name);
    if (once)
      output += fmt::format("#ifndef ONCE_{0}\n#define ONCE_{0}\n", hex_hash_of(header->text));
    copy(*header, directives);
    output += fmt::format("\n{}/* end {} */", once ? "#endif\n" : "", name);
    return true;
  }

  std::optional<Header> find(std::string_view operand, const fs::path& includer) const {
    const fs::path name = operand.substr(1, operand.size() - 2);
    const fs::path beside = includer.parent_path() / name;
    std::vector<fs::path> places{name};
    if (operand.starts_with('"'))
      places.insert(places.begin() + (beside.is_absolute() ? 1 : 0), beside);
    for (const fs::path& folder : folders_) places.push_back(folder / name);
    for (const fs::path& place : places) {
      for (const auto& [given, text] : input_.headers) {
        const fs::path path = fs::path(given).lexically_normal();
        if (path == place.lexically_normal()) return Header{path, without_bom(text)};
      }
      if (std::error_code missing; place.is_absolute() && fs::is_regular_file(place, missing)) {
        return Header{fs::canonical(place), without_bom(read_file(place, most_kernel_bytes))};
      }
    }
    return std::nullopt;
  }

  // A byte-order mark is legal only at the start of a file.
  static std::string without_bom(const std::string& text) {
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
  }

  const BuildInput& input_;
  std::vector<fs::path> folders_;
  Macros macros_;
  std::vector<fs::path> open_;
  // Guarded headers that are included on every path to this point.
  std::vector<fs::path> included_once_;
};

}  // namespace

Inlined inline_includes(const BuildInput& input) {
  std::vector<fs::path> folders;
  Inlined inlined{{input.source, without_include_options(input, folders)}};
  try {
    Inliner inliner(input, folders);
    inliner.copy({input.folder / "", input.source}, scan_directives(input.source));
    inlined.test.source = std::move(inliner.output);
    inlined.needs_files = inliner.needs_files;
  } catch (const std::exception&) {
    inlined.needs_files = true;  // A header is unreadable, or they pass the size of a case.
  }
  if (inlined.needs_files) {
    folders.insert(folders.begin(), input.folder);
    for (const fs::path& folder : folders)
      inlined.test.options += " " + option_line({"-I", folder});
  }
  return inlined;
}

SourceLine line_before_inlining(std::string_view source, unsigned line) {
  std::vector<SourceLine> open(1);
  const std::vector<std::string_view> lines = split(source, '\n');
  for (std::size_t i = 0; i < line && i < lines.size(); ++i) {
    const std::string_view text = trim(lines[i]);
    if (open.size() > 1 && text.starts_with(fmt::format("/* end {} */", open.back().file))) {
      open.pop_back();
    } else if (!text.starts_with("#ifndef ONCE_") && !text.starts_with("#define ONCE_")) {
      ++open.back().line;
    }
    if (!text.starts_with(begin_mark)) continue;
    const std::string name(text.substr(begin_mark.size()));
    if (contains(source, fmt::format("/* end {} */", name))) open.push_back({name});
  }
  return open.back();
}

}  // namespace clstress::capture
