// --kernel, which cuts the programs that a command reads down to some of their kernels.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "seeds/seeds.hpp"

namespace clstress::cli {

struct KernelFlag {
  std::vector<std::string> names;

  Flag flag();
  // Each program keeps those of the kernels that it has, and one that has none is dropped. Throws
  // for a name that no program has.
  std::vector<SeedFile> applied_to(std::vector<SeedFile> programs, Parser& parser) const;
};

}  // namespace clstress::cli
