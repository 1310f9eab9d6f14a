#include "cli/cxx_seeds.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/cxx_for_opencl.hpp"
#include "watchdog/cxx_route.hpp"

namespace clstress::cli {

std::vector<std::string> fit_cxx_seeds(std::vector<SeedFile>& files, const Target& target,
                                       const Limits& limits) {
  const auto is_in_cxx = [](const SeedFile& file) { return is_cxx(file.test.options); };
  if (std::ranges::none_of(files, is_in_cxx)) return {};
  const std::optional<Route> route = route_for_cxx(target, limits);
  std::vector<std::string> refused;
  for (SeedFile& file : files) {
    if (!is_in_cxx(file)) continue;
    if (route == Route::spirv) file.test.route = Route::spirv;
    if (!route) {
      refused.push_back(fmt::format("{}: {} takes C++ for OpenCL neither as source nor as SPIR-V",
                                    file.name, target.name));
    }
  }
  if (!route) std::erase_if(files, is_in_cxx);
  return refused;
}

}  // namespace clstress::cli
