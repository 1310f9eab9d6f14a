// The part of repro.c that sets each kernel's arguments and launches it.
#pragma once

#include "core/finding.hpp"
#include "reports/template.hpp"

namespace clstress {

// Fields for templates/launch.c: the kernels, and a flag for each helper that they call.
Fields launch_fields(const Finding& finding);

// The same launches for a reader; empty if the failure comes before the arguments are set.
std::string launch_text(const Finding& finding);

}  // namespace clstress
