// Keeps text from files and drivers from sending commands to a terminal.
#pragma once

#include <string>
#include <string_view>

namespace clstress {

// Each control character but newline and tab becomes '?'. Carriage returns are dropped.
std::string without_control_characters(std::string_view text);

// JSON escapes only the controls below U+0020. This escapes U+007F to U+009F too.
std::string with_all_controls_escaped(std::string_view json);

}  // namespace clstress
