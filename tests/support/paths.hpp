// Where the tests find their inputs and the programs under test.
#pragma once

#include <string>

#include "core/files.hpp"

namespace clstress::testing {

fs::path source_path(const std::string& relative);
fs::path build_path(const std::string& relative);

// A kernel in tests/cases.
fs::path case_path(const std::string& name);

// Ends the test, which CTest then counts as skipped, if scripts/test has found that this system
// cannot have that driver or tool. CI leaves nothing out, so there a missing one fails the test.
void require_available(const std::string& name);

// The path that -t takes for "pocl3", "pocl7", "intelcpu", "rusticl", "clover" or "oclgrind", where
// scripts/test installs them. Throws, and so fails the test, when the driver is missing.
std::string driver_path(const std::string& name);

// The file that --targets takes for today's compilers, such as Mesa's "rusticl-llvmpipe" and
// "rusticl-radeonsi-gfx1201". scripts/install-compilers writes it. Throws when it is missing.
std::string current_targets_file();

}  // namespace clstress::testing
