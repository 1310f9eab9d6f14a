// #include "common.h"  ->  the text of common.h
// Used when the failure needs macros or conditionals, so that the case cannot be preprocessed.
#pragma once

#include <filesystem>

#include "core/test_case.hpp"

namespace clstress::passes {

// Each file is inlined once. It is looked for beside the including file and in the -I folders, and
// an #include that is not found stays.
TestCase with_includes_inlined(const TestCase& test, const std::filesystem::path& folder);

}  // namespace clstress::passes
