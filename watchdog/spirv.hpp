// Translates a case to SPIR-V with a clang and an llvm-spirv of the same version from PATH.
#pragma once

#include <string>

#include "core/outcome.hpp"
#include "core/target.hpp"

namespace clstress {

struct Translation {
  enum class Status {
    translated,
    refused,  // Clang diagnosed the source.
    failed    // A tool crashed, hung or gave up. This says nothing of the target or the source.
  };

  Status status = Status::failed;
  std::string spirv;
  std::string log;
};

// Throws Error when the tools are missing or the target takes no SPIR-V, and Interrupted on Ctrl-C.
// Each tool gets `limits.timeout`.
Translation translate_to_spirv(const Target& target, const std::string& source,
                               const std::string& options, const Limits& limits);

}  // namespace clstress
