#include "reports/privacy.hpp"

#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cctype>
#include <cstdlib>

#include "core/text.hpp"

namespace clstress {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_word_byte(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || byte >= 0x80;
}

bool ends_path(char c) {
  return static_cast<unsigned char>(c) <= ' ' || contains("\"'`:;,()<>[]", {&c, 1});
}

std::size_t path_length(std::string_view text) {
  return std::ranges::find_if(text, ends_path) - text.begin();
}

// A slash starts a path unless it goes on from a name, which an option such as -I is not.
bool starts_path(std::string_view text, std::size_t slash) {
  std::size_t word = slash;
  while (word > 0 && (is_word_byte(text[word - 1]) || text[word - 1] == '.')) --word;
  if (word == slash) return true;
  return word > 0 && text[word - 1] == '-' && (word == 1 || !is_word_byte(text[word - 2]));
}

bool is_under(std::string_view text, std::string_view folder) {
  if (folder.size() < 2 || !text.starts_with(folder)) return false;
  const std::string_view rest = text.substr(folder.size());
  return rest.empty() || rest[0] == '/' || ends_path(rest[0]) || rest == "." ||
         rest.starts_with(". ") || rest.starts_with(".\n");
}

// How much of the start of the text is someone's home folder.
std::size_t home_length(std::string_view text, const Identity& identity) {
  if (is_under(text, identity.home)) return identity.home.size();
  if (is_under(text, "/root")) return std::string_view("/root").size();
  constexpr std::string_view homes = "/home/";
  if (!text.starts_with(homes)) return 0;
  return std::min(text.find('/', homes.size()), path_length(text));
}

std::size_t temporary_length(std::string_view text, const Identity& identity) {
  for (const std::string_view folder : std::initializer_list<std::string_view>{
           identity.temporary, "/tmp", "/var/tmp", "/dev/shm", "/run/user"}) {
    if (is_under(text, folder)) return folder.size();
  }
  return 0;
}

// Appends the public form of the path that `text` starts with, and returns how much that took.
std::size_t scrub_path(std::string_view text, const Identity& identity, std::string& result) {
  const std::size_t home = home_length(text, identity);
  const std::size_t temporary = temporary_length(text, identity);
  const std::size_t prefix = std::max(home, temporary);
  const std::string_view rest = text.substr(prefix, path_length(text.substr(prefix)));
  std::vector<std::string> parts;
  for (const std::string_view part : split(rest, '/')) {
    parts.emplace_back(part.empty()            ? part
                       : part == identity.user ? "user"
                       : part == identity.host ? "host"
                                               : part);
  }
  if (temporary > 0 && temporary >= home) {
    result += parts.size() < 2 ? "." : parts.back();
  } else {
    result.append(home > 0 ? home_variable : "").append(join(parts, "/"));
    if (rest.ends_with('/')) result += '/';
  }
  return prefix + rest.size();
}

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from = 0) {
  for (std::size_t at = text.find(word, from); at != nowhere; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    const bool joined_before = at > 0 && is_word_byte(text[at - 1]);
    if (!joined_before && (end == text.size() || !is_word_byte(text[end]))) return at;
  }
  return nowhere;
}

bool may_be_ordinary(std::string_view name, std::string_view vocabulary) {
  constexpr std::string_view common_names =
      "admin build builder clang debian default docker error fedora fuzz guest host intel kernel "
      "linux llvm local localhost main mesa node nvidia opencl pocl root runner server test ubuntu "
      "user worker";
  return name.size() < 4 || find_word(common_names, lower_case(name)) != nowhere ||
         find_word(vocabulary, name) != nowhere;
}

std::string without_name(std::string_view text, std::string_view name, std::string_view stand_in,
                         std::string_view vocabulary) {
  std::size_t at = name.empty() ? nowhere : find_word(text, name);
  const bool ordinary = at != nowhere && may_be_ordinary(name, vocabulary);
  std::string result;
  std::size_t copied = 0;
  for (; at != nowhere; at = find_word(text, name, copied)) {
    // In LLVM's IR an @ starts a global's name, so a name counts only between two words.
    const std::size_t end = at + name.size();
    const bool in_address =
        (at > 1 && text[at - 1] == '@' && is_word_byte(text[at - 2])) ||
        (end + 1 < text.size() && text[end] == '@' && is_word_byte(text[end + 1]));
    result.append(text.substr(copied, at - copied))
        .append(ordinary && !in_address ? name : stand_in);
    copied = end;
  }
  return result.append(text.substr(copied));
}

std::string folder_variable(const char* name) {
  const char* value = std::getenv(name);
  std::string folder = value != nullptr && value[0] == '/' ? value : "";
  while (folder.ends_with('/')) folder.pop_back();
  return folder;
}

}  // namespace

Identity local_identity() {
  std::array<char, 4096> storage{};
  passwd entry{};
  passwd* account = nullptr;
  getpwuid_r(geteuid(), &entry, storage.data(), storage.size(), &account);
  utsname system{};
  uname(&system);
  return {.user = account != nullptr ? account->pw_name : "",
          .host = system.nodename,
          .home = folder_variable("HOME"),
          .temporary = folder_variable("TMPDIR")};
}

std::string scrubbed(std::string_view text, const Identity& identity, std::string_view vocabulary) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t slash = text.find('/'); slash != nowhere; slash = text.find('/', slash)) {
    // The path of a file:/// address starts at its last slash.
    if (!starts_path(text, slash) || text.substr(slash, 2) == "//") {
      ++slash;
      continue;
    }
    result += text.substr(copied, slash - copied);
    copied = slash += scrub_path(text.substr(slash), identity, result);
  }
  result += text.substr(copied);
  result = without_name(result, identity.host, "host", vocabulary);
  result =
      without_name(result, identity.host.substr(0, identity.host.find('.')), "host", vocabulary);
  return without_name(result, identity.user, "user", vocabulary);
}

Target anonymous(Target target, const Identity& identity) {
  const auto scrub = [&](std::string& text) { text = scrubbed(text, identity); };
  for (std::string* text : {&target.name, &target.platform, &target.device, &target.version,
                            &target.driver_version, &target.platform_version, &target.library}) {
    scrub(*text);
  }
  std::ranges::for_each(target.command, scrub);
  std::ranges::for_each(target.wrapper, scrub);
  for (auto& variable : target.environment) scrub(variable.second);
  return target;
}

Finding anonymous(Finding finding, const Identity& identity) {
  const auto scrub = [&](std::string& text) {
    text = scrubbed(text, identity, finding.repro.source);
  };
  Outcome& outcome = finding.outcome;
  for (std::string* text :
       {&finding.title, &finding.signature.message, &finding.diagnostic, &finding.repro.options,
        &finding.machine.kernel, &outcome.log, &outcome.output, &outcome.message, &outcome.hint}) {
    scrub(*text);
  }
  for (TestCase& earlier : finding.prelude) scrub(earlier.options);
  for (Frame& frame : outcome.frames) {
    scrub(frame.module);
    scrub(frame.function);
    scrub(frame.file);
  }
  for (Comparison& other : finding.other_targets) {
    for (std::string* text : {&other.target, &other.version, &other.message}) scrub(*text);
  }
  std::ranges::for_each(finding.avoiding_options, scrub);
  if (finding.workaround) {
    scrub(finding.workaround->description);
    scrub(finding.workaround->options);
  }
  finding.target = anonymous(std::move(finding.target), identity);
  return finding;
}

}  // namespace clstress
