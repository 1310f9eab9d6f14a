// Whether code that is valid under one version of OpenCL C is valid under the mutant's.
#pragma once

#include "mutators/mutation.hpp"

namespace clstress {

// `code` is a node of `origin`, which is valid for the same target. It returns false when in
// doubt, and enables the extensions that the code's types need.
bool is_compatible(Mutation& m, const Program& origin, const Node& code);

}  // namespace clstress
