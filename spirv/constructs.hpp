// What stands for a module's syntax tree: a list of the constructs that it uses.
#pragma once

#include "language/wire.hpp"
#include "spirv/module.hpp"

namespace clstress::spirv {

// OpenCL C's name for an instruction of the set OpenCL.std: "s_abs" and "u_abs" are "abs".
std::string builtin_name(const Instruction& call);

// Gives the unit one child, which cannot be edited, for each construct. A built-in or an arithmetic
// opcode is an `other_expression`, whose type is floating if it computes on floats. Control flow,
// by its name in language/constructs.hpp, and any other notable opcode is an `other_statement`.
void list_constructs(const Module& module, ParseReply& reply);

}  // namespace clstress::spirv
