// Offline compilers as targets.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/process.hpp"
#include "watchdog/targets.hpp"

namespace clstress {

// Targets for the known compilers on PATH, without their dialect and build id. When `wanted` names
// one, the others may be left out.
std::vector<Target> offline_targets(const TargetRequest& request, std::string_view wanted = "");

// Likewise, a target for each back end and chip of one Clang or ocloc; none for any other program.
std::vector<Target> back_ends_of(const std::string& program, const TargetRequest& request,
                                 std::string_view wanted = "");
// The same, for a `compiler` whose command is only its program.
std::vector<Target> clang_back_ends(const Target& compiler, std::string_view wanted);

// The target for one --command, likewise.
Target command_target(const std::vector<std::string>& words, const TargetRequest& request);

// Adds the dialect and build id, which takes a few runs of the compiler. Throws when it is gone.
Target described_compiler(Target target);

// What the compiler's program prints for these arguments.
Completion compiler_answer(const Target& compiler, const std::vector<std::string>& arguments);
std::string ocloc_version(const Target& compiler);

}  // namespace clstress
