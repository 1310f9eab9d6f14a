// The stack of a thread in another process.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <vector>

#include "core/outcome.hpp"
#include "watchdog/tracing/process_files.hpp"
#include "watchdog/tracing/procfs.hpp"

namespace clstress {

// Enough for a recursion to show, however long its cycle.
constexpr std::size_t most_frames = 256;

struct RawStack {
  struct Address {
    std::uint64_t value = 0;
    bool is_return = false;
  };

  std::vector<Address> addresses;  // Innermost first.
  std::vector<Mapping> mappings;
  ProcessFiles files;
};

// The calling thread must be tracing `thread`, and have it stopped. This is quick.
RawStack unwind(pid_t thread);

struct Backtrace {
  Stack frames;
  // A frame is in code that the driver built: in memory, or as a library in the worker's folder.
  bool in_generated_code = false;
};

// Symbol tables are large and slow to read, so they are cached for the whole process.
Backtrace symbolize(const RawStack& stack, const std::filesystem::path& worker_folder);

}  // namespace clstress
