// A finding's launches, as C for repro.c.
#pragma once

#include <string>

#include "core/finding.hpp"

namespace clstress {

struct LaunchCode {
  std::string helpers;     // Functions that set arguments; empty if no kernel has any.
  std::string statements;  // For main(), after the build. They check a wrong result too.
};

LaunchCode launch_code(const Finding& finding);

}  // namespace clstress
