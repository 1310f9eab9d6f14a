// Lowers a module to the code that the reference executor runs.
#pragma once

#include "language/ir.hpp"
#include "spirv/module.hpp"

namespace clstress::spirv {

// An instruction that is not modelled becomes `unsupported`, which matters only if it is reached.
ir::Module lower(const Module& module);

}  // namespace clstress::spirv
