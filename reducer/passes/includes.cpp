#include "reducer/passes/includes.hpp"

#include <set>

#include "core/case_file.hpp"
#include "core/words.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

std::string inline_includes(const TestCase& file, std::vector<fs::path> folders,
                            std::set<fs::path>& seen) {
  Program text;
  text.source = file.source;
  const PassInput input(file, text);
  std::vector<Edit> edits;
  for (const Range directive : directive_ranges(input)) {
    const auto words = input.tokens_in(directive);
    if (joined(words) == "# pragma once ") edits.push_back(erase(directive));
    if (words.size() < 3 || words[1].text != "include") continue;
    const std::string rest = text.text({words[2].range.begin + 1, directive.end});
    const std::string name = rest.substr(0, rest.find_first_of("\">"));
    const auto folder = std::ranges::find_if(folders, [&](const fs::path& one) {
      std::error_code ignored;
      return fs::is_regular_file(one / name, ignored);
    });
    if (folder == folders.end()) continue;
    const fs::path path = fs::canonical(*folder / name);
    Edit& edit = edits.emplace_back(erase(directive));
    if (!seen.insert(path).second) continue;
    std::vector<fs::path> nearer = folders;
    nearer.insert(nearer.begin(), path.parent_path());
    edit.text = inline_includes({.source = read_file(path, most_kernel_bytes)}, nearer, seen);
    if (edit.text.starts_with("\xef\xbb\xbf")) edit.text.erase(0, 3);
  }
  return apply_edits(file.source, edits).value_or(file.source);
}

}  // namespace

TestCase with_includes_inlined(const TestCase& test, const fs::path& folder) {
  std::vector<fs::path> folders;
  if (!folder.empty()) folders.push_back(folder);
  const std::vector<std::string> words = split_words(test.options);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!words[i].starts_with("-I")) continue;
    folders.emplace_back(words[i] == "-I" && i + 1 < words.size() ? words[++i]
                                                                  : words[i].substr(2));
  }
  std::set<fs::path> seen;
  TestCase result = test;
  result.source = inline_includes(test, folders, seen);
  return result;
}

}  // namespace clstress::passes
