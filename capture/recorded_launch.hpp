// One launch of the application, as the layer reports it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "capture/layer/protocol.h"
#include "core/test_case.hpp"

namespace clstress::capture {

struct RecordedProgram {
  std::filesystem::path file;  // Empty for a program that was made from a binary.
  std::string device;
  std::string library;
  bool is_joined = false;  // From several units, so it may not mean what they meant.
};

struct RecordedArgument {
  CapturedArgument described{};
  std::string value;
  // Temporary files with the contents of a buffer or image; empty until they have arrived.
  std::filesystem::path before;
  std::filesystem::path after;

  bool is_memory() const {
    return described.kind == captured_buffer || described.kind == captured_image;
  }
};

struct RecordedLaunch {
  RecordedProgram program;
  Launch launch;  // Its kernel and sizes.
  std::vector<RecordedArgument> arguments;
  std::string skipped;         // Why it gets no case.
  std::filesystem::path file;  // Its case, once that is written.
};

}  // namespace clstress::capture
