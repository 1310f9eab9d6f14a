// Removes from a finding what should not be published: variables that may be secret, and the user
// name, host name and private paths of this machine and of the one that made the finding.
#pragma once

#include <string_view>

#include "core/summary.hpp"

namespace clstress {

constexpr std::string_view withheld_value = "<withheld>";

// Replaces the value of each variable that is not known to be a driver's setting, in the target and
// wherever a log repeats it. That includes the variables of a wrapper or command `env NAME=VALUE`.
// Also removes the data of a captured launch, except what the reduced case still needs.
Finding without_secrets(Finding finding);

// Whether it is a captured launch that is not reduced yet, so that reports have none of its data.
bool is_data_withheld(const Finding& finding);
// Whether it is a reduced case that still has data from the user's application.
bool shows_captured_data(const Finding& finding);

// Also scrubs names and paths (scrub.hpp). Kernels are left alone: a failure may need their bytes.
Finding anonymous(Finding finding);
Summary anonymous(Summary summary);

}  // namespace clstress
