// Colours, tables and lines of output.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace clstress::cli {

enum class Colour { bold = 1, dim = 2, red = 31, green = 32, yellow = 33 };

bool is_terminal(std::FILE* stream);
// Coloured where the stream is a terminal and NO_COLOR is not set.
std::string paint(Colour colour, std::string_view text, std::FILE* stream = stdout);
// With control characters but newline and tab replaced, so that a log cannot send escape sequences.
std::string printable(std::string_view text);
// Rows of cells as aligned lines. Cells may be painted.
std::string table_text(const std::vector<std::vector<std::string>>& rows);
// To stdout, at once. Control characters other than the colours of paint() are replaced.
void print_line(std::string_view line);

}  // namespace clstress::cli
