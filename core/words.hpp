// Command lines and build options as lists of words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clstress {

// Splits as a shell would, with quotes and backslashes, and expands nothing. A quote left open
// runs to the end.
std::vector<std::string> split_words(std::string_view line);

// A line that a shell splits back into exactly these words.
std::string shell_line(const std::vector<std::string>& words);

// A string of build options. OpenCL knows double quotes only, and only around a word with blanks.
std::string option_line(const std::vector<std::string>& words);

}  // namespace clstress
