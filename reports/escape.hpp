// Escapes arbitrary bytes for display, for Markdown and for C.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace clstress {

// Valid UTF-8 that XML allows. CRLF becomes LF, other control bytes but tab their pictures (U+2400
// and on), and bytes that are not UTF-8 U+FFFD.
std::string printable(std::string_view bytes);
// Printable, on one line, and cut short past a few hundred bytes.
std::string printable_line(std::string_view bytes);
// Printable, with about `most_bytes` from the start and the end, and a note of what is left out.
std::string excerpt(std::string_view bytes, std::size_t most_bytes);

// These are empty for empty text.
std::string markdown_text(std::string_view bytes);
std::string markdown_code(std::string_view bytes);
std::string markdown_block(std::string_view bytes, std::string_view language = "text");

// A C string literal of exactly these bytes, in ASCII. It is split into indented lines after each
// newline, and where a line gets long.
std::string c_string(std::string_view bytes, std::string_view indent = "    ");
// For use inside a comment, on one line.
std::string c_comment(std::string_view bytes);

}  // namespace clstress
