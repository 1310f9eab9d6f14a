// Prepares a compiler's IR for a finding's folder.
#pragma once

#include <cstdint>
#include <string>

#include "core/files.hpp"

namespace clstress::diagnosis {

// Larger IR is not kept, since a part of it is of no use.
constexpr std::uint64_t most_ir_bytes = 128 << 10;

// A file of LLVM's text IR, without the folders in its file names and debug information. Empty if
// the file is missing or too large.
std::string read_llvm_ir(const fs::path& file);

}  // namespace clstress::diagnosis
