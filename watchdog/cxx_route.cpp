#include "watchdog/cxx_route.hpp"

#include "core/error.hpp"
#include "core/log.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress {

std::optional<Route> route_for_cxx(const Target& target, const Limits& limits) {
  const Dialect& dialect = target.dialect;
  if (!dialect.has_version(200) && !dialect.has_version(300)) return std::nullopt;
  Job job{.test = {.source = "template <class T> T one() { return 1; }\n"
                             "kernel void k(global int *p) { *p = one<int>(); }\n",
                   .options = dialect.has_version(200) ? "-cl-std=CLC++" : "-cl-std=CLC++2021"},
          .depth = Depth::build,
          .limits = limits};
  Watchdog watchdog(target);
  if (watchdog.run(job).verdict == Verdict::success) return Route::source;
  if (!dialect.has("cl_khr_il_program")) return std::nullopt;
  job.test.route = Route::spirv;
  try {
    if (watchdog.run(job).verdict == Verdict::success) return Route::spirv;
  } catch (const Error& error) {
    log::debug("no C++ for OpenCL on {}: {}", target.name, error.what());
  }
  return std::nullopt;
}

}  // namespace clstress
