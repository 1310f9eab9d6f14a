// The basic blocks of a function.
#pragma once

#include <vector>

#include "spirv/module.hpp"

namespace clstress::spirv {

// Each from its OpLabel to its last instruction. Only those that can be reached, in an order in
// which a loop's blocks are together and only a loop's branches lead backwards.
std::vector<Code> ordered_blocks(Code function);

}  // namespace clstress::spirv
