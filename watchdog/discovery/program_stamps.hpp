// Tells two builds of an offline compiler apart.
#pragma once

#include <string>

#include "core/target.hpp"

namespace clstress {

// The file_stamp() of its program and of each library that this needs, as they are seen under the
// target's wrapper, which may have mounts of its own.
std::string program_stamps(const Target& compiler);

}  // namespace clstress
