#include "watchdog/discovery/programs.hpp"

#include <unistd.h>

#include <cstdlib>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/process.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

// A bare word that names a folder, such as `cl` or `build`, is a path only where one is expected.
std::string anchored_path(const std::string& word, bool expected) {
  std::error_code ignored;
  const bool is_path = expected || contains(word, "/") ? fs::exists(word, ignored)
                                                       : fs::is_regular_file(word, ignored);
  return is_path && !word.starts_with('/') ? fs::absolute(word).string() : word;
}

std::string anchored_word(const std::string& word, std::string_view previous) {
  if (previous == "-o" || previous == "-x") return word;
  for (const std::string prefix : {"-I", "-L", "-B", "-isystem", "-iquote", "@"}) {
    if (previous == prefix) return anchored_path(word, true);
    if (word.starts_with(prefix)) return prefix + anchored_path(word.substr(prefix.size()), true);
  }
  const std::size_t value = word.find('=') + 1;
  return word.substr(0, value) + anchored_path(word.substr(value), false);
}

std::string anchored_list(const std::string& list, bool expected) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(list, ':')) {
    parts.emplace_back(part);
    if (expected || contains(part, "/")) parts.back() = anchored_path(parts.back(), true);
  }
  return join(parts, ":") + (list.ends_with(':') ? ":" : "");
}

}  // namespace

std::vector<std::string> anchored_command(std::vector<std::string> words, const char* flag) {
  const std::string program = words.front();
  const std::optional<fs::path> found = contains(program, "/") ? program : find_on_path(program);
  std::error_code ignored;
  if (!found || access(found->c_str(), X_OK) != 0 || !fs::is_regular_file(*found, ignored)) {
    throw Error("{}: '{}' is not an executable program{}; install it or correct its name", flag,
                program, found ? "" : " on PATH");
  }
  if (contains(program, "/") || found->is_relative()) words.front() = fs::absolute(*found);
  for (std::size_t i = 1; i < words.size(); ++i) words[i] = anchored_word(words[i], words[i - 1]);
  return words;
}

TargetRequest anchored_request(TargetRequest request) {
  if (!request.wrapper.empty()) request.wrapper = anchored_command(request.wrapper, "--wrapper");
  for (auto& [name, value] : request.environment) {
    value = anchored_list(value, name.ends_with("PATH") || name.ends_with("_DIR"));
  }
  if (const char* inherited = std::getenv("LD_LIBRARY_PATH"); inherited != nullptr) {
    const std::string anchored = anchored_list(inherited, true);
    if (anchored != inherited) request.environment.try_emplace("LD_LIBRARY_PATH", anchored);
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
