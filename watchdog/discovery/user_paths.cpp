#include "watchdog/discovery/user_paths.hpp"

#include <unistd.h>

#include <cstdlib>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/process.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

// A bare word that names a folder, such as `cl` or `build`, is a path only where one is expected.
std::string absolute_if_path(const std::string& word, bool expected, const fs::path& base) {
  if (word.empty() || word.starts_with('/')) return word;
  std::error_code ignored;
  const fs::path path = base / word;
  const bool is_path = expected || contains(word, "/") ? fs::exists(path, ignored)
                                                       : fs::is_regular_file(path, ignored);
  return is_path ? fs::absolute(path).string() : word;
}

std::string absolute_argument(const std::string& word, std::string_view previous,
                              const fs::path& base) {
  if (previous == "-o" || previous == "-x") return word;
  for (const std::string prefix : {"-I", "-L", "-B", "-isystem", "-iquote", "@"}) {
    if (previous == prefix) return absolute_if_path(word, true, base);
    if (word.starts_with(prefix))
      return prefix + absolute_if_path(word.substr(prefix.size()), true, base);
  }
  const std::size_t value = word.find('=') + 1;
  return word.substr(0, value) + absolute_if_path(word.substr(value), false, base);
}

std::string absolute_path_list(const std::string& list, bool expected, const fs::path& base) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(list, ':')) {
    parts.emplace_back(part);
    if (expected || contains(part, "/")) parts.back() = absolute_if_path(parts.back(), true, base);
  }
  return join(parts, ":") + (list.ends_with(':') ? ":" : "");
}

}  // namespace

bool names_a_path(const std::string& name) {
  const std::string lowered = lower_case(name);
  return contains(name, "/") || name == "." || lowered.ends_with(".icd") ||
         lowered.ends_with(".so") || contains(lowered, ".so.");
}

std::vector<std::string> with_absolute_arguments(std::vector<std::string> words,
                                                 const fs::path& base) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    words[i] = absolute_argument(words[i], i > 0 ? words[i - 1] : "", base);
  }
  return words;
}

std::vector<std::string> with_absolute_paths(std::vector<std::string> words, const char* flag,
                                             const fs::path& base, bool is_wrapped) {
  const std::string program = words.front();
  words = with_absolute_arguments(std::move(words), base);
  words.front() = contains(program, "/") ? fs::absolute(base / program).string() : program;
  if (is_wrapped) return words;
  const std::optional<fs::path> found =
      contains(program, "/") ? words.front() : find_on_path(program);
  std::error_code ignored;
  if (!found || access(found->c_str(), X_OK) != 0 || !fs::is_regular_file(*found, ignored)) {
    throw Error("{}: '{}' is not an executable program{}; install it or correct its name", flag,
                program, found ? "" : " on PATH");
  }
  if (found->is_relative()) words.front() = fs::absolute(*found);
  return words;
}

TargetRequest with_absolute_paths(TargetRequest request, const fs::path& base) {
  if (!request.wrapper.empty()) {
    request.wrapper =
        with_absolute_paths(request.wrapper, base.empty() ? "--wrapper" : "wrapper", base);
  }
  for (auto& [name, value] : request.environment) {
    value = absolute_path_list(value, name.ends_with("PATH") || name.ends_with("_DIR"), base);
  }
  if (const char* inherited = std::getenv("LD_LIBRARY_PATH"); inherited != nullptr) {
    const std::string absolute = absolute_path_list(inherited, true, {});
    if (absolute != inherited) request.environment.try_emplace("LD_LIBRARY_PATH", absolute);
  }
  return request;
}

std::vector<fs::path> libraries_needed_by(const fs::path& file) {
  if (!find_on_path("ldd")) return {};
  std::vector<fs::path> libraries;
  const std::string listing = run_process({.words = {"ldd", file}}, 30).output;
  for (const std::string_view line : split(listing, '\n')) {
    const std::size_t start = line.find("=> /");
    if (start == std::string_view::npos) continue;
    const std::string_view rest = line.substr(start + 3);
    libraries.emplace_back(rest.substr(0, rest.rfind(" (")));
  }
  return libraries;
}

}  // namespace clstress
