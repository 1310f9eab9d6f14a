// The flags that choose what to test, shared by every command that runs a compiler.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/kernel_flag.hpp"
#include "core/outcome.hpp"
#include "oracles/oracle.hpp"
#include "watchdog/targets.hpp"

namespace clstress::cli {

// Throws for a setting in the side file of `kernel` that its kernels would ignore.
void check_launch_of(const TestCase& test, const std::filesystem::path& kernel, Parser& parser);

// -t, --targets, --command, --env and --wrapper.
std::vector<Flag> target_flags(TargetRequest& request);

// --options, -I and -D.
struct OptionFlags {
  std::optional<std::string> options;
  std::vector<std::string> additions;

  std::vector<Flag> flags();
  // --options replaces a case's own options; -I and -D are added to either. Throws if the case's
  // own are used and not trusted; `origin` is their file.
  std::string applied_to(const std::string& own, const std::string& origin) const;
};

// --timeout and --memory.
struct LimitFlags {
  std::optional<double> timeout;
  std::optional<std::uint64_t> memory;

  std::vector<Flag> flags();
  Limits applied_to(Limits limits = {}) const;
};

// --oracle and --assume-defined.
struct OracleFlags {
  std::optional<Oracles> named;
  bool assume_defined = false;

  std::vector<Flag> flags();
  Oracles chosen(const Oracles& by_default) const { return named.value_or(by_default); }
};

// All of the above, with --kernel, --depth and --route.
struct TestFlags {
  TargetRequest targets;
  OptionFlags options;
  LimitFlags limits;
  OracleFlags oracles;
  KernelFlag kernels;
  std::optional<Depth> depth;
  std::optional<Route> route;

  std::vector<Flag> flags();
  // A case from disk, with the flags overriding its side file. Throws for a setting of the
  // side file that the kernels would ignore.
  TestCase read(const std::filesystem::path& kernel) const;
  // The same for many, but for those that have none of the kernels that --kernel names.
  std::vector<SeedFile> read_all(const std::vector<std::filesystem::path>& files) const;
};

}  // namespace clstress::cli
