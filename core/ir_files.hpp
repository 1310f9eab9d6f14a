// The names that a culprit's IR can have in a finding's folder.
#pragma once

namespace clstress {

constexpr const char* llvm_ir_file = "before.ll";
constexpr const char* nir_file = "before.nir";

}  // namespace clstress
