// Keeps a command's output from replacing one of its inputs.
#pragma once

#include <vector>

#include "core/files.hpp"
#include "core/test_case.hpp"

namespace clstress {

// The files that make up a case: the kernel, its side file (even if there is none yet), its data
// files, and every header that it may include. `test` is the case as read, with any -I flags
// already added to its options.
std::vector<fs::path> files_of_case(const fs::path& kernel, const TestCase& test);

// Throws if `output` is one of `inputs`, under any name.
void refuse_to_overwrite(const fs::path& output, const std::vector<fs::path>& inputs);

// Throws if write_case(output, ...) would change one of the files of the case read from `kernel`.
void refuse_to_overwrite_case(const fs::path& output, const fs::path& kernel, const TestCase& test);

}  // namespace clstress
