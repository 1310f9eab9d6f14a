// The line that heads a bug report.
#pragma once

#include <string>

#include "core/outcome.hpp"

namespace clstress {

std::string title_of(const Outcome& outcome);

}  // namespace clstress
