// The module that a driver gets on the route `spirv`: the case's own, or one that a producer and
// spirv-opt make from its source.
#pragma once

#include <string>

#include "watchdog/watchdog.hpp"

namespace clstress {

struct Translation {
  enum class Status {
    translated,
    refused,  // Clang diagnosed the source.
    // A tool crashed, hung or made an invalid module, or the target does not take the module. This
    // says nothing of the driver.
    failed
  };

  Status status = Status::failed;
  std::string spirv;
  std::string log;
  // Why it failed; or else what the module needs that the target does not claim, if anything.
  std::string message;
};

// Each tool gets the job's time limit. For OpenCL C with no producer named, throws Error when no
// producer is installed or the target takes no SPIR-V. Throws Interrupted on Ctrl-C.
Translation translate_to_spirv(const Target& target, const Job& job);

}  // namespace clstress
