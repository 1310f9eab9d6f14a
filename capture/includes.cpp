#include "capture/includes.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "capture/directives.hpp"
#include "core/case_file.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "watchdog/supervision/include_folders.hpp"

namespace clstress::capture {
namespace {

constexpr std::size_t most_nesting = 200;  // Clang's own limit.

struct Header {
  fs::path path;  // Absolute for a file, and relative for a header program.
  std::string text;
};

// Takes the blanks before it too, and drops its quotes.
std::string take_option(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
  const std::string_view word = first_option_word(rest);
  rest.remove_prefix(word.size());
  return replace_all(word, "\"", "");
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

bool is_pragma_once(const Directive& directive) {
  return directive.name == "pragma" && directive.operand == "once";
}

class Inliner {
 public:
  Inliner(const BuildInput& input, std::vector<fs::path> folders)
      : input_(input), folders_(std::move(folders)) {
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
      } else if ((name.starts_with("el") || name == "endif") && !count_before_branch.empty()) {
        included_once_.resize(count_before_branch.back());
        if (name == "endif") count_before_branch.pop_back();
      } else if (name == "include" || (open_.size() > 1 && is_pragma_once(directive))) {
        output.append(file.text, copied, directive.begin - copied);
        copied = name != "include" || include(directive.operand, file.path) ? directive.end
                                                                            : directive.begin;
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
  bool include(std::string_view operand, const fs::path& includer) {
    const bool literal = operand.size() > 2 && (operand.ends_with('"') || operand.ends_with('>'));
    needs_files |= !literal;
    const auto header = literal ? find(operand, includer) : std::nullopt;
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
    output += fmt::format("// begin {}\n", name);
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

}  // namespace clstress::capture
