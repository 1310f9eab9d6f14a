// Runs an application, and saves each program that it builds before the driver sees it, and the
// first launches of each kernel.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/side_file.hpp"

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

struct LaunchLimits {
  std::uint64_t for_each_kernel = 2;
  std::uint64_t bytes_each = most_data_bytes;  // Of a launch's buffers and images.
  std::uint64_t bytes_in_all = 1 << 30;        // Of their contents, before and after.
};

// A kernel that was launched, but has no case for any of its launches.
struct SkippedKernel {
  std::string kernel;
  std::string why;
};

struct Recording {
  std::vector<std::filesystem::path> cases;  // Of the programs.
  std::vector<std::filesystem::path> launches;
  std::vector<SkippedKernel> skipped;
  // What a later command needs to reach the drivers of those launches as the application did.
  std::vector<std::string> targets;
  std::map<std::string, std::string> variables;
  unsigned without_source = 0;  // Builds from a binary.
  std::optional<int> exit_code;
  std::string signal;
  bool interrupted = false;
  bool layer_was_loaded = false;
  std::vector<Suspect> suspects;
  std::string failure;  // Why some program could not be written.
};

inline std::filesystem::path launches_folder(const std::filesystem::path& folder) {
  return folder / "launches";
}

// Returns when the application and all that it started have ended; Ctrl-C ends them. Its standard
// output goes to our descriptor `output`.
Recording record(const std::vector<std::string>& words, const std::filesystem::path& folder,
                 const LaunchLimits& limits, int output);

}  // namespace clstress::capture
