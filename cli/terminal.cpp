#include "cli/terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/control_characters.hpp"
#include "core/error.hpp"

namespace clstress::cli {
namespace {

std::size_t visible_width(std::string_view text) {
  std::size_t width = 0;
  bool in_escape = false;
  for (const char c : text) {
    in_escape = in_escape || c == '\x1b';
    if (!in_escape && (c & 0xc0) != 0x80) ++width;
    in_escape = in_escape && c != 'm';
  }
  return width;
}

bool has_colour(std::FILE* stream) {
  const char* refused = std::getenv("NO_COLOR");
  return is_terminal(stream) && (refused == nullptr || *refused == 0);
}

// Only the escape sequences that paint() writes are kept.
std::string printable_with_colours(std::string_view text) {
  constexpr std::string_view colours[]{"\x1b[0m",  "\x1b[1m",  "\x1b[2m",
                                       "\x1b[31m", "\x1b[32m", "\x1b[33m"};
  std::string shown;
  while (!text.empty()) {
    const auto* colour = std::ranges::find_if(
        colours, [&](std::string_view code) { return text.starts_with(code); });
    const bool is_colour = colour != std::end(colours);
    const std::string_view piece = is_colour ? *colour : text.substr(0, text.find('\x1b', 1));
    shown += is_colour ? std::string(piece) : printable(piece);
    text.remove_prefix(piece.size());
  }
  return shown;
}

}  // namespace

bool is_terminal(std::FILE* stream) {
  const char* term = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

std::string paint(Colour colour, std::string_view text, std::FILE* stream) {
  if (!has_colour(stream)) return printable(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), printable(text));
}

std::string printable(std::string_view text) { return without_control_characters(text); }

std::string table_text(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], visible_width(row[i]));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += row[i];
      if (i + 1 < row.size()) text.append(widths[i] - visible_width(row[i]) + 2, ' ');
    }
    text += '\n';
  }
  return text;
}

void print_line(std::string_view line) {
  fmt::print("{}{}", has_colour(stdout) ? printable_with_colours(line) : printable(line),
             line.ends_with('\n') ? "" : "\n");
  if (std::fflush(stdout) != 0) throw Error("cannot write to standard output: {}", errno_text());
}

}  // namespace clstress::cli
