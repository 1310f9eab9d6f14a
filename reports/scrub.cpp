#include "reports/scrub.hpp"

#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cctype>
#include <cstdlib>

#include "core/text.hpp"

namespace clstress {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

// How one kind of text is scrubbed.
struct Replacements {
  const char* user;
  const char* host;
  bool must_still_work;
};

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

// A slash starts an absolute path unless it follows a name. An option such as -I is not a name.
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

std::string_view short_host(const Identity& identity) {
  return std::string_view(identity.host).substr(0, identity.host.find('.'));
}

// The length of the home folder that the text starts with, or 0. Where the path must still work,
// /root and /home/USER stay unless they are $HOME.
std::size_t home_length(std::string_view text, const Identity& identity, bool must_still_work) {
  if (is_under(text, identity.home)) return identity.home.size();
  if (is_under(text, "/root")) return must_still_work ? 0 : std::string_view("/root").size();
  constexpr std::string_view homes = "/home/";
  if (!text.starts_with(homes) || (must_still_work && is_under(text, "/home/" + identity.user))) {
    return 0;
  }
  return std::min(text.find('/', homes.size()), path_length(text));
}

std::size_t temporary_length(std::string_view text, const Identity& identity) {
  for (const std::string_view folder : std::initializer_list<std::string_view>{
           identity.temporary, "/tmp", "/var/tmp", "/dev/shm", "/run/user"}) {
    if (is_under(text, folder)) return folder.size();
  }
  return 0;
}

// Appends the public form of the path that `text` starts with, and returns the path's length.
std::size_t scrub_path(std::string_view text, const Identity& identity, const Replacements& with,
                       std::string& result) {
  const std::size_t home = home_length(text, identity, with.must_still_work);
  const std::size_t temporary = with.must_still_work ? 0 : temporary_length(text, identity);
  const std::size_t prefix = std::max(home, temporary);
  const std::string_view rest = text.substr(prefix, path_length(text.substr(prefix)));
  std::vector<std::string> parts;
  for (const std::string_view part : split(rest, '/')) {
    parts.emplace_back(part.empty()                   ? part
                       : part == identity.user        ? with.user
                       : part == short_host(identity) ? with.host
                                                      : part);
  }
  if (temporary > 0 && temporary >= home) {
    result += parts.size() < 2 ? "." : parts.back();
  } else {
    result.append(home > 0 ? "$HOME" : "").append(join(parts, "/"));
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

std::string without_name(std::string_view text, std::string_view name, std::string_view replacement,
                         std::string_view vocabulary) {
  std::size_t at = name.empty() ? nowhere : find_word(text, name);
  const bool ordinary = at != nowhere && may_be_ordinary(name, vocabulary);
  std::string result;
  std::size_t copied = 0;
  for (; at != nowhere; at = find_word(text, name, copied)) {
    // LLVM's IR has names such as @main, so an @ counts only if it lies between two words.
    const std::size_t end = at + name.size();
    const bool in_address =
        (at > 1 && text[at - 1] == '@' && is_word_byte(text[at - 2])) ||
        (end + 1 < text.size() && text[end] == '@' && is_word_byte(text[end + 1]));
    result.append(text.substr(copied, at - copied))
        .append(ordinary && !in_address ? name : replacement);
    copied = end;
  }
  return result.append(text.substr(copied));
}

std::string scrub_text(std::string_view text, const Identity& identity, const Replacements& with,
                       std::string_view vocabulary) {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t slash = text.find('/'); slash != nowhere; slash = text.find('/', slash)) {
    // The path of a file:/// address starts at its last slash.
    if (!starts_path(text, slash) || text.substr(slash, 2) == "//") {
      ++slash;
      continue;
    }
    result += text.substr(copied, slash - copied);
    copied = slash += scrub_path(text.substr(slash), identity, with, result);
  }
  result += text.substr(copied);
  result = without_name(result, identity.host, with.host, vocabulary);
  result = without_name(result, short_host(identity), with.host, vocabulary);
  return without_name(result, identity.user, with.user, vocabulary);
}

// With the newline, a host's hash equals the one that its shards record.
std::string hash_of_name(std::string_view name) { return hex_hash_of(std::string(name) + "\n"); }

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

std::map<std::string, std::string> hashes_of(const Identity& identity) {
  return {{"user", hash_of_name(identity.user)},
          {"host", hash_of_name(identity.host)},
          {"short_host", hash_of_name(short_host(identity))},
          {"home", hash_of_name(identity.home)},
          {"temporary", hash_of_name(identity.temporary)}};
}

void find_identity(std::string_view text, const std::map<std::string, std::string>& hashes,
                   Identity& identity) {
  const auto check = [&](const char* key, std::string_view name, const std::string& hash,
                         std::string& part) {
    if (hashes.contains(key) && hashes.at(key) == hash && name.size() > part.size()) part = name;
  };
  constexpr std::size_t longest_name = 255;
  for (std::size_t start = 0; start < text.size(); ++start) {
    const bool is_path = text[start] == '/';
    if (!is_path && (!is_word_byte(text[start]) || (start > 0 && is_word_byte(text[start - 1])))) {
      continue;
    }
    const std::string_view rest = text.substr(start, longest_name);
    for (std::size_t size = 1; size <= rest.size(); ++size) {
      const char next = size < rest.size() ? rest[size] : '\n';
      if (is_word_byte(next)) continue;
      const std::string_view name = rest.substr(0, size);
      const std::string hash = hash_of_name(name);
      check("user", name, hash, identity.user);
      check("host", name, hash, identity.host);
      check("short_host", name, hash, identity.host);
      check("home", name, hash, identity.home);
      check("temporary", name, hash, identity.temporary);
      if (is_path ? next == '\n' : next != '.' && next != '-') break;
    }
  }
}

std::string scrubbed(std::string_view text, const Identity& identity, std::string_view vocabulary) {
  return scrub_text(text, identity, {"user", "host", false}, vocabulary);
}

std::string with_placeholders(std::string_view text, const Identity& identity) {
  return scrub_text(text, identity, {"$USER", "$HOST", true}, "");
}

}  // namespace clstress
