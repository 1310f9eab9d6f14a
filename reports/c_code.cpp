#include "reports/c_code.hpp"

#include "reports/commands.hpp"
#include "reports/escape.hpp"
#include "reports/scrub.hpp"

namespace clstress {

std::string wrapped(std::string_view line, std::string_view indent, std::size_t width) {
  std::string text;
  for (std::size_t room = width; line.size() > room; room = width - indent.size()) {
    std::size_t space = line.rfind(' ', room);
    if (space == line.npos || space < line.find_first_not_of(' ')) space = line.find(' ', room);
    if (space == line.npos) break;
    text.append(line.substr(0, space)).append("\n").append(indent);
    line.remove_prefix(space + 1);
  }
  return text.append(line);
}

std::string string_code(const std::string& text) {
  return has_placeholder(text) ? "expand(" + c_string(command_line({text}), "      ") + ")"
                               : c_string(text, "      ");
}

}  // namespace clstress
