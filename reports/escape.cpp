#include "reports/escape.hpp"

#include <cctype>

#include "core/json.hpp"
#include "core/text.hpp"
#include "core/units.hpp"

namespace clstress {
namespace {

constexpr std::string_view replacement_character = "\uFFFD";

bool is_plain_ascii(char c) { return c >= ' ' && c <= '~'; }

std::string on_one_line(std::string_view bytes) {
  std::string text = printable(trim(bytes));
  std::ranges::replace(text, '\n', ' ');
  return text;
}

// More backticks than any run of them in the text.
std::string fence_for(std::string_view text, std::size_t least) {
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  std::string fence(least, '`');
  return fence;
}

std::string c_character(char c, char before) {
  switch (c) {
    case '\n': return "\\n";
    case '\r': return "\\r";
    case '\t': return "\\t";
    case '"': return "\\\"";
    case '\\': return "\\\\";
    case '?': return before == '?' ? "\\?" : "?";  // Never the start of a trigraph.
    default: break;
  }
  // An octal escape ends after three digits; a hexadecimal one would swallow what follows.
  return is_plain_ascii(c) ? std::string(1, c)
                           : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
}

}  // namespace

std::string printable(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<unsigned char>(bytes[i]);
    if (byte >= ' ' || byte == '\n' || byte == '\t') {
      text += bytes[i];
    } else if (bytes.substr(i, 2) != "\r\n") {
      text += {'\xE2', '\x90', static_cast<char>(0x80 + byte)};
    }
  }
  text = Json::parse(json_text(text)).get<std::string>();
  return replace_all(replace_all(text, "\xEF\xBF\xBE", replacement_character), "\xEF\xBF\xBF",
                     replacement_character);
}

std::string printable_line(std::string_view bytes) {
  constexpr std::size_t most_bytes = 400;
  return on_one_line(bytes.substr(0, most_bytes)) + (bytes.size() > most_bytes ? "…" : "");
}

std::string excerpt(std::string_view bytes, std::size_t most_bytes) {
  if (bytes.size() <= most_bytes) return printable(bytes);
  std::string_view head = bytes.substr(0, most_bytes / 2);
  std::string_view tail = bytes.substr(bytes.size() - most_bytes / 2);
  head = head.substr(0, head.rfind('\n'));
  if (const std::size_t end = tail.find('\n'); end < tail.size() / 2) tail.remove_prefix(end + 1);
  return printable(fmt::format("{}\n[… {} left out …]\n{}", head,
                               size_text(bytes.size() - head.size() - tail.size()), tail));
}

std::string markdown_text(std::string_view bytes) {
  const std::string line = printable_line(bytes);
  const auto alphanumeric_at = [&line](std::size_t i) {
    return i < line.size() && std::isalnum(static_cast<unsigned char>(line[i])) != 0;
  };
  std::string text;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool inside_word = line[i] == '_' && alphanumeric_at(i - 1) && alphanumeric_at(i + 1);
    if (contains("\\`*_[]<>|#&~$", {&line[i], 1}) && !inside_word) text += '\\';
    text += line[i];
  }
  return text;
}

std::string markdown_code(std::string_view bytes) {
  const std::string line = on_one_line(bytes);
  if (line.empty()) return "";
  const std::string fence = fence_for(line, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", line);
}

std::string markdown_block(std::string_view bytes, std::string_view language) {
  if (trim(bytes).empty()) return "";
  const std::string text = printable(bytes);
  return fmt::format("{0}{1}\n{2}{3}{0}", fence_for(text, 3), language, text,
                     text.ends_with('\n') ? "" : "\n");
}

std::string c_string(std::string_view bytes, std::string_view indent) {
  constexpr std::size_t widest = 90;
  std::string literal = "\"";
  std::size_t line_start = 0;
  char before = 0;
  for (const char c : bytes) {
    const std::size_t width = literal.size() - line_start;
    if (before == '\n' || width > widest || (before == ' ' && width > widest - 10)) {
      literal.append("\"\n").append(indent).append("\"");
      line_start = literal.size();
    }
    literal += c_character(c, before);
    before = c;
  }
  return literal + '"';
}

std::string c_comment(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    const std::string pair{text.empty() ? ' ' : text.back(), c};
    if (pair == "*/" || pair == "/*" || pair == "??") text += ' ';
    text += is_plain_ascii(c) ? c : ' ';
  }
  return text;
}

}  // namespace clstress
