// Reads what LLVM prints under -opt-bisect-limit.
#pragma once

#include <string>

namespace clstress::diagnosis {

// A limit under which every pass runs and is listed.
constexpr unsigned all_passes = 1'000'000;

// The number of the last pass that ran; 0 if none did.
unsigned last_pass_number(const std::string& output);

}  // namespace clstress::diagnosis
