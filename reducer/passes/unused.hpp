// Declarations that nothing needs.
#pragma once

#include <set>
#include <string>

#include "reducer/passes/pass.hpp"

namespace clstress::passes {

// What the `unused` pass lists, and all that only those need, in one step. A declaration whose
// label is in `spared` stays, with what it needs.
Opportunities unreachable(const Subject& subject, const std::set<std::string>& spared);

}  // namespace clstress::passes
