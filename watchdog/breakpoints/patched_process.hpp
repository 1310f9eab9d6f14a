// Keeps the code of one traced process equal to what a DriverCode renders.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/descriptor.hpp"
#include "watchdog/breakpoints/driver_code.hpp"

namespace clstress {

class PatchedProcess {
 public:
  // Libraries under `folder` are kernels that the driver has built, and are left alone.
  PatchedProcess(pid_t pid, std::string folder);
  // The state of a child that this process has just forked, which inherits its breakpoints.
  PatchedProcess inherited_by(pid_t child) const;

  // Arms the libraries that have been loaded since the last call.
  void look_for_modules(DriverCode& code);
  void apply(const DriverCode& code, const CodePatch& patch);
  // Writes every module again.
  void rewrite(const DriverCode& code);
  bool has_breakpoints() const { return has_written_ && !placements_.empty(); }

  // The dynamic linker calls an empty function, for debuggers, whenever it loads or unloads.
  bool is_linker_hook(std::uint64_t address) const { return address == linker_hook_; }
  // What the site at this address would be, if it is in a module.
  std::optional<Site> site_at(std::uint64_t address) const;

 private:
  struct Placement {
    const CodeModule* module = nullptr;
    std::uint64_t load_address = 0;
    CodeRange mapped;  // In the module's offsets.

    bool operator==(const Placement&) const = default;
  };

  void hook_linker(const Mapping& mapping, const std::string& path);
  void write(const DriverCode& code, const Placement& placement, CodeRange range);

  pid_t pid_;
  std::string folder_;
  Descriptor memory_;  // Bound to the address space, so nothing is written after an exec.
  std::vector<Placement> placements_;
  std::optional<std::uint64_t> linker_hook_;
  bool has_written_ = false;
  std::vector<std::uint8_t> buffer_;
};

}  // namespace clstress
