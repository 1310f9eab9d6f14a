#include "cli/kernel_flag.hpp"

#include <algorithm>
#include <set>

#include "core/spirv.hpp"
#include "core/text.hpp"
#include "language/kernel_cutter.hpp"
#include "language/module_cutter.hpp"

namespace clstress::cli {

Flag KernelFlag::flag() {
  return list_flag("--kernel", "NAME", "Only this kernel of a program, and what it needs", names);
}

std::vector<SeedFile> KernelFlag::applied_to(std::vector<SeedFile> programs, Parser& parser) const {
  if (names.empty()) return programs;
  std::vector<SeedFile> kept;
  std::set<std::string> kernels;
  for (SeedFile& program : programs) {
    std::optional<KernelCutter> cutter;
    if (!is_spirv(program.test.source)) cutter.emplace(program.test, parser, program.folder);
    const std::vector<std::string> present =
        cutter ? cutter->kernels() : kernel_names_in(program.test, parser);
    kernels.insert(present.begin(), present.end());
    std::vector<std::string> own = names;
    std::erase_if(own, [&](const std::string& name) {
      return programs.size() > 1 && std::ranges::count(present, name) == 0;
    });
    if (own.empty()) continue;
    try {
      program.test = cutter ? cutter->cut(own) : cut_module(program.test, own, parser);
    } catch (const Error& error) {
      throw Error("{}: {}", program.name, error.what());
    }
    kept.push_back(std::move(program));
  }
  for (const std::string& name : names) {
    if (kernels.contains(name)) continue;
    throw Error("none of the {} files has a kernel '{}'; {}", programs.size(), name,
                kernels.empty() ? "they may need -I or -D"
                                : suggestion_for(name, {kernels.begin(), kernels.end()}));
  }
  return kept;
}

}  // namespace clstress::cli
