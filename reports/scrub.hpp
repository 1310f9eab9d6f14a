// Removes one machine's user name, host name and private paths from text.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>

namespace clstress {

struct Identity {
  std::string user;
  std::string host;
  std::string home;
  std::string temporary;  // TMPDIR.
};

Identity local_identity();

// A finding stores these hashes, so that another machine can recognise the names in its logs.
std::map<std::string, std::string> hashes_of(const Identity& identity);
// Fills in each part of `identity` that occurs in the text.
void find_identity(std::string_view text, const std::map<std::string, std::string>& hashes,
                   Identity& identity);

// For text that is only read. A home folder becomes $HOME, a temporary path its last part, and the
// names "user" and "host". A name that may be an ordinary word (a short one, one like "root", or a
// word of `vocabulary`) is replaced only as a component of an absolute path or next to an @.
std::string scrubbed(std::string_view text, const Identity& identity,
                     std::string_view vocabulary = "");

// For paths and arguments that a reproducer uses. The home folder, the user's name and the host's
// name become placeholders, which repro.c and the shell expand, so the text still works.
std::string with_placeholders(std::string_view text, const Identity& identity);

struct Placeholder {
  std::string_view name;
  std::string_view in_shell;
};
inline constexpr std::array placeholders{Placeholder{"$HOME", "\"$HOME\""},
                                         Placeholder{"$USER", "\"$(id -un)\""},
                                         Placeholder{"$HOST", "\"$(uname -n | cut -d. -f1)\""}};

inline bool has_placeholder(std::string_view text) {
  return std::ranges::any_of(
      placeholders, [&](const Placeholder& each) { return text.find(each.name) != text.npos; });
}

}  // namespace clstress
