// Removes the parts of a driver's message that differ between cases that hit the same bug.
#pragma once

#include <string>

namespace clstress {

// A diagnostic or assertion without its paths, positions, numbers and the names in `source`.
std::string normalised_message(const std::string& message, const std::string& source);
std::string without_paths(const std::string& message);

}  // namespace clstress
