// Runs an application, and saves each program that it builds before the driver sees it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/test_case.hpp"

namespace clstress::capture {

// A program that may have ended the application, or kept it waiting.
struct Suspect {
  std::filesystem::path file;  // Empty when it was not made from source.
  std::string call;
  bool in_call = true;  // Otherwise the call had returned: it is the last kernel launched.
  double seconds = 0;   // Spent in the call.
  Depth depth = Depth::binary;
  std::string target;  // For -t; empty when it is not known.
};

struct Recording {
  std::vector<std::filesystem::path> cases;
  unsigned without_source = 0;  // Builds from a binary or from SPIR-V.
  std::optional<int> exit_code;
  std::string signal;
  bool interrupted = false;
  bool layer_was_loaded = false;
  std::vector<Suspect> suspects;
  std::string failure;  // Why some program could not be written.
};

// Returns when the application and all that it started have ended; Ctrl-C ends them. Its standard
// output goes to our descriptor `output`.
Recording record(const std::vector<std::string>& words, const std::filesystem::path& folder,
                 int output);

}  // namespace clstress::capture
