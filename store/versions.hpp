// Says in which version of a driver a bug appeared.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/finding.hpp"

namespace clstress {

// By version: whether it has the bug. Unset where it fails in another way.
using Presence = std::map<std::string, std::optional<bool>>;

// Sets first_bad and last_good, going back from the finding's own version. Versions that cannot
// tell are passed over. Both are left empty if no other version has been tried.
void set_first_bad(Finding& finding, const Presence& others);

}  // namespace clstress
