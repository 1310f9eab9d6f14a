#include "core/overwrite.hpp"

#include <unistd.h>

#include <set>
#include <string>

#include "core/case_file.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/words.hpp"

namespace clstress {
namespace {

// Adds whatever might name a file: each quoted or bracketed text, and each word. A macro can name
// a header, and any branch may be live on some driver, so this errs on the side of too many.
void add_possible_names(std::string_view line, std::set<std::string>& names) {
  for (const std::string_view separators : {"\"<>", "\"<>()=, \t\r"}) {
    for (std::size_t start = 0; start < line.size();) {
      const std::size_t end = std::min(line.find_first_of(separators, start), line.size());
      if (end > start) names.emplace(line.substr(start, end - start));
      start = end + 1;
    }
  }
}

void add_names_in_directives(const std::string& source, std::set<std::string>& names) {
  const std::string spliced = replace_all(replace_all(source, "\\\r\n", ""), "\\\n", "");
  for (const std::string_view line : split(spliced, '\n')) {
    if (contains(line, "#") && (contains(line, "include") || contains(line, "define"))) {
      add_possible_names(line, names);
    }
  }
}

std::set<fs::path> headers_of(const fs::path& kernel, const TestCase& test) {
  std::set<fs::path> folders{".", kernel.parent_path()};
  std::set<std::string> names;
  for (const std::string& word : split_words(test.options)) {
    std::error_code ignored;
    const fs::path folder = word.starts_with("-I") ? word.substr(2) : word;
    for (const fs::path& candidate : {folder, kernel.parent_path() / folder}) {
      if (fs::is_directory(candidate, ignored)) folders.insert(candidate);
    }
    add_possible_names(word, names);
  }
  add_names_in_directives(test.source, names);

  // Each header that is found adds more names, and its folder to the search path.
  std::set<fs::path> headers;
  for (bool found_more = true; found_more;) {
    found_more = false;
    for (const fs::path& folder : std::set(folders)) {
      for (const std::string& name : std::set(names)) {
        std::error_code missing;
        const fs::path header = fs::canonical(folder / name, missing);
        if (!fs::is_regular_file(header, missing) || !headers.insert(header).second) continue;
        found_more = true;
        folders.insert((folder / name).parent_path());
        if (access(header.c_str(), R_OK) == 0 && fs::file_size(header) <= most_kernel_bytes) {
          add_names_in_directives(read_file(header), names);
        }
      }
    }
  }
  return headers;
}

}  // namespace

std::vector<fs::path> files_of_case(const fs::path& kernel, const TestCase& test) {
  std::vector<fs::path> files{"/dev/stdin"};
  if (kernel != "-") {
    const fs::path side = side_file_of(kernel);
    files = fs::exists(side) ? read_side_file(side).data_files : std::vector<fs::path>{};
    files.insert(files.end(), {kernel, side});
  }
  const std::set<fs::path> headers = headers_of(kernel, test);
  files.insert(files.end(), headers.begin(), headers.end());
  return files;
}

void refuse_to_overwrite(const fs::path& output, const std::vector<fs::path>& inputs) {
  for (const fs::path& input : inputs) {
    if (is_same_file(output, input)) {
      throw Error("writing {} would change the input {}; give -o another name", output.string(),
                  input.string());
    }
  }
}

void refuse_to_overwrite_case(const fs::path& output, const fs::path& kernel,
                              const TestCase& test) {
  const std::vector<fs::path> inputs = files_of_case(kernel, test);
  refuse_to_overwrite(output, inputs);
  refuse_to_overwrite(side_file_of(output), inputs);
}

}  // namespace clstress
