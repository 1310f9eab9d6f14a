// The steps of building and launching a program.
#pragma once

#include <array>

#include "core/names.hpp"

namespace clstress {

// In the order entered; compile, link and rebuild belong to the other routes.
enum class Stage { context, compile, link, build, rebuild, binary, kernel, args, launch, release };
constexpr auto names_of(Stage /*tag*/) {
  return std::array{"context", "compile", "link", "build",  "rebuild",
                    "binary",  "kernel",  "args", "launch", "release"};
}

}  // namespace clstress
