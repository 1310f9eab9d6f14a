// Which release of which compiler a target is, in the words of the compiler's own project.
#pragma once

#include <string>

#include "core/target.hpp"

namespace clstress {

struct Release {
  std::string product;   // "PoCL", "Mesa", "LLVM"
  std::string version;   // "7.1"; empty if the target does not say.
  std::string back_end;  // "radeonsi", "amdgcn"; empty if the product has only one.
};

Release release_of(const Target& target);

// "PoCL 7.1", "Mesa 26.2.1 (Rusticl, radeonsi)"
std::string release_text(const Release& release);

// Whether two targets are one compiler for one kind of hardware, in any versions.
bool same_compiler(const Release& a, const Release& b);

// Compares the numbers, so that 7.10 is later than 7.9.
bool is_older(const Release& a, const Release& b);

}  // namespace clstress
