// The signatures of a module's entry points.
#pragma once

#include <vector>

#include "core/kernel_signature.hpp"
#include "spirv/module.hpp"

namespace clstress::spirv {

// How an instruction that reads or writes an image takes its channels.
ScalarKind channel_in(const Module& module, const Instruction& access);

// An argument has its parameter's name if that is an identifier, and else "arg" and its index.
KernelSignature signature_of(const Module& module, const Instruction& entry_point);

}  // namespace clstress::spirv
