// Files built into the program by clstress_embed() in cmake/targets.cmake.
#pragma once

#include <span>
#include <string_view>

namespace clstress {

struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;  // Followed by a NUL.
};

}  // namespace clstress
