// Whether code that is valid under one version of OpenCL C is valid under the mutant's.
#pragma once

#include "mutators/mutation.hpp"

namespace clstress {

// `code` is a node of `origin`, which is valid for the same target. It errs towards false, and
// enables the types that the code computes with.
bool port_code(Mutation& m, const Program& origin, const Node& code);

}  // namespace clstress
