// The calls of built-ins that a reduced kernel still needs.
#pragma once

#include <string>
#include <vector>

#include "language/program.hpp"

namespace clstress {

// The first call of each built-in, in source order. Barriers, fences and the work-item's ids are
// left out, and so are queries of the launch if there is any other call.
std::vector<const Node*> distinct_builtin_calls(const Program& program);

// The one such call of a kernel that has nothing else that a compiler could get wrong: no barrier,
// loop, jump, helper or struct. Null for any other kernel.
const Node* lone_builtin_call(const Program& program);

// "pown(float4, int4)"
std::string call_with_types(const Node& call);

}  // namespace clstress
