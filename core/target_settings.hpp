// What follows from a target's own settings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/target.hpp"

namespace clstress {

// The case as the target builds it: with the target's options after its own, unless it has them.
TestCase with_options_of(const Target& target, TestCase test);

// Whether its kernels are only made, even at depth launch. A stub kernel driver may fail any
// launch, so a compile-only device gets one only if its back end needs it.
bool stops_before_launch(const Target& target);

// The word after the last -o of an offline compiler's command; empty if there is none.
std::string output_file_of(const Target& compiler);
// Checks that file, if it is SPIR-V, with the spirv-val beside the compiler or else on PATH.
std::vector<std::string> spirv_val_command(const Target& compiler);
// How an outcome's message starts when that check fails.
constexpr std::string_view invalid_output_prefix = "spirv-val refuses the output: ";

// For a target's name: "Intel(R) FPGA Emulation" gives "intel-fpga-emulation".
std::string hyphenated(std::string_view text);

}  // namespace clstress
