#include "oracles/encoding.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "language/tokens.hpp"

namespace clstress {
namespace {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

bool is_utf16(const std::string& source) {
  const auto nuls = static_cast<std::size_t>(std::ranges::count(source, '\0'));
  return source.starts_with("\xff\xfe") || source.starts_with("\xfe\xff") ||
         (nuls > 0 && nuls * 3 > source.size());
}

std::string strange_character(std::string_view text) {
  if (text.starts_with('\0')) return "a NUL byte";
  if (text.starts_with("\xc2\xa0") || text.starts_with('\xa0')) {
    return "a no-break space, as pasting from a web page leaves";
  }
  if (text.starts_with("\xe2\x80")) return "a typographic quote, dash or space";
  return "a character that is not ASCII";
}

}  // namespace

std::string encoding_hint(const std::string& source, const std::string& log) {
  if (is_utf16(source))
    return "the file is UTF-16, which no OpenCL compiler reads; save it as UTF-8";
  const bool marked = source.starts_with(byte_order_mark);
  if (marked && (contains(log, "U+FEFF") || contains(log, byte_order_mark))) {
    return "the file starts with a byte-order mark, which this driver refuses; save it without one";
  }
  const std::string_view code = std::string_view(source).substr(marked ? 3 : 0);
  for (const Token& token : tokenize(code)) {
    if (token.kind == TokenKind::comment || token.kind == TokenKind::quoted) continue;
    const auto* odd =
        std::ranges::find_if(token.text, [](char c) { return c == 0 || (c & 0x80) != 0; });
    if (odd == token.text.end()) continue;
    const std::size_t at = static_cast<std::size_t>(odd - code.data());
    return fmt::format("line {} has {}; retype it, as drivers differ in what they accept",
                       1 + std::ranges::count(code.substr(0, at), '\n'),
                       strange_character(code.substr(at)));
  }
  return "";
}

}  // namespace clstress
