// Declarations that nothing needs.
#pragma once

#include <set>
#include <string>

#include "reducer/passes/pass.hpp"

namespace clstress::passes {

// Like the `unused` pass, but also lists what only unused declarations use. A declaration whose
// label is in `kept` stays, with all that it uses.
Opportunities unreachable(const PassInput& input, const std::set<std::string>& kept);

}  // namespace clstress::passes
