// A case on disk: NAME.cl, NAME.spv or NAME.spvasm, and an optional NAME.case.json beside it.
#pragma once

#include <cstdint>
#include <vector>

#include "core/files.hpp"
#include "core/side_file.hpp"
#include "core/test_case.hpp"

namespace clstress {

constexpr std::uint64_t most_kernel_bytes = 32 << 20;

// "-" is standard input. A binary SPIR-V module is read as its text (core/spirv.hpp). Throws for
// one that is not valid, and for other compiled code.
TestCase read_case(const fs::path& kernel);
// Its origin is the file's name, unless the side file gives another.
TestCase read_users_case(const fs::path& kernel);

// Writes the side file first, so that a kernel is never seen without it. A module is binary if
// its name ends in .spv.
void write_case(const fs::path& kernel, const TestCase& test,
                Durability durability = Durability::power_cut);

enum class Modules : bool { skip, keep };

// The files named, and every .cl, .clcpp and module under the folders named, sorted within each
// folder. Throws for a path that does not exist, a folder with no kernel, and a subfolder that
// cannot be read.
std::vector<fs::path> find_kernels(const std::vector<fs::path>& paths,
                                   Modules modules = Modules::keep);

}  // namespace clstress
