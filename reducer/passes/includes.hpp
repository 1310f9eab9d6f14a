// #include "common.h"  ->  the text of common.h
// For a failure that needs the preprocessor's work left to the driver.
#pragma once

#include <filesystem>

#include "core/test_case.hpp"

namespace clstress::passes {

// Each file is taken in once, from beside the file that names it or from a folder of -I. An
// #include that is not found there stays.
TestCase with_includes_inlined(const TestCase& test, const std::filesystem::path& folder);

}  // namespace clstress::passes
