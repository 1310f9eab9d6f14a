// Operations on strings of bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clstress {

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// The pieces between separators. A separator at the very end makes no empty last piece.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// "did you mean 'global'?" if one of `choices` is a few typing errors from `word`, or else
// "choose from: ..." with all of them.
std::string suggestion_for(std::string_view word, const std::vector<std::string>& choices);

// Stable across releases and machines: stored names depend on it.
std::uint64_t hash_of(std::string_view bytes);
std::string hex_hash_of(std::string_view bytes);  // 16 digits.

}  // namespace clstress
