#include "core/control_characters.hpp"

#include <fmt/core.h>

namespace clstress {
namespace {

// Replaces each control character of UTF-8 text with what `replacement` returns for its code.
std::string replace_controls(std::string_view text, std::string (*replacement)(unsigned code)) {
  std::string replaced;
  replaced.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_c1 = text[i] == '\xc2' && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
    if (is_c1) ++i;
    const auto code = static_cast<unsigned char>(text[i]);
    if (is_c1 || code == 0x7f || (code < ' ' && code != '\n' && code != '\t')) {
      replaced += replacement(code);
    } else {
      replaced += text[i];
    }
  }
  return replaced;
}

}  // namespace

std::string without_control_characters(std::string_view text) {
  return replace_controls(text, [](unsigned code) { return std::string(code == '\r' ? "" : "?"); });
}

std::string with_all_controls_escaped(std::string_view json) {
  return replace_controls(json, [](unsigned code) { return fmt::format("\\u{:04x}", code); });
}

}  // namespace clstress
