// The stack of a thread in another process.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/outcome.hpp"
#include "watchdog/tracing/procfs.hpp"

namespace clstress {

class ModuleSymbols;

// Enough for a recursion to show, however long its cycle.
constexpr std::size_t most_frames = 256;

struct RawStack {
  struct Address {
    std::uint64_t value = 0;
    bool is_return = false;
  };

  std::vector<Address> addresses;  // Innermost first.
  std::vector<Mapping> mappings;
};

// The calling thread must be tracing `thread`, and have it stopped. This is quick.
RawStack unwind(pid_t thread);

struct Trace {
  Stack frames;
  // A frame is in code that the driver built: in memory, or as a library in the worker's folder.
  bool in_built_code = false;
};

// Gives a stack its names. Reading a library's tables is slow, so they are kept.
class Symbolizer {
 public:
  Trace describe(const RawStack& stack, const std::filesystem::path& worker_folder);

 private:
  // By path and inode.
  using Modules = std::map<std::pair<std::string, std::uint64_t>, std::shared_ptr<ModuleSymbols>>;

  Modules modules_;
};

}  // namespace clstress
