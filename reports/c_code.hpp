// Pieces of the C that repro.c is made of.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace clstress {

constexpr std::size_t c_line_width = 100;

// Breaks the line at spaces, which must be outside string literals. Further lines get the indent.
std::string wrapped(std::string_view line, std::string_view indent,
                    std::size_t width = c_line_width);

// An expression for the text. It calls expand() if the text has a placeholder such as $HOME.
std::string string_code(const std::string& text);

}  // namespace clstress
