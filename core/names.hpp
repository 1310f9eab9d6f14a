// The one spelling of each enumerator, for flags, JSON and reports.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace clstress {

// An enum has names when a function `names_of(Enum)` beside it returns them in order.
template <class Enum>
concept Named = requires(Enum value) { names_of(value); };

template <Named Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

// Accepts any letter case.
template <Named Enum>
Enum parse_name(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  const auto names = names_of(Enum{});
  std::string choices;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (lowered == names.at(i)) return static_cast<Enum>(i);
    choices.append(choices.empty() ? "" : ", ").append(names.at(i));
  }
  throw Error("'{}' is not one of: {}", text, choices);
}

}  // namespace clstress
