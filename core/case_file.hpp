// A case on disk: NAME.cl, and an optional NAME.case.json beside it.
#pragma once

#include <cstdint>
#include <vector>

#include "core/files.hpp"
#include "core/side_file.hpp"
#include "core/test_case.hpp"

namespace clstress {

constexpr std::uint64_t most_kernel_bytes = 32 << 20;

// "-" is standard input. Throws for a file in a known binary format, such as SPIR-V.
TestCase read_case(const fs::path& kernel);
// Its origin is the file's name, unless the side file gives another.
TestCase read_users_case(const fs::path& kernel);

// Writes the side file first, so that a kernel is never seen without it.
void write_case(const fs::path& kernel, const TestCase& test,
                Durability durability = Durability::power_cut);

// The files named, and every .cl and .clcpp under the folders named, sorted within each folder.
// Throws for a path that does not exist, a folder with no kernel, and a subfolder that cannot be
// read.
std::vector<fs::path> find_kernels(const std::vector<fs::path>& paths);

}  // namespace clstress
