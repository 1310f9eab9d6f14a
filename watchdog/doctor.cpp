#include "watchdog/doctor.hpp"

#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "core/files.hpp"
#include "core/installation.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "watchdog/discovery/file_targets.hpp"
#include "watchdog/discovery/offline.hpp"
#include "watchdog/discovery/probe.hpp"
#include "watchdog/discovery/stub_devices.hpp"
#include "watchdog/discovery/user_paths.hpp"
#include "watchdog/tracing/start_traced.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress {
namespace {

// Both are minimal: a driver that fails only on richer kernels is worth fuzzing.
constexpr const char* bare_kernel = "kernel void probe(global float* out) { out[0] = 1.0f; }\n";
constexpr const char* kernel_with_builtins =
    "kernel void probe(global float* out) { out[get_global_id(0)] = sqrt(out[8]); }\n";

Job probe_job(const char* source, Depth depth, const Limits& limits) {
  const KernelArgument out{
      .name = "out", .kind = ArgumentKind::global, .type = "float", .bytes = sizeof(float)};
  return {.test = {.source = source},
          .depth = depth,
          .kernels = {{.name = "probe", .arguments = {out}}},
          .limits = limits};
}

std::string what_went_wrong(const Outcome& outcome) {
  std::string what =
      fmt::format("{} at stage {}", name_of(outcome.verdict), name_of(outcome.stage));
  if (!outcome.signal.empty()) what += ", " + outcome.signal;
  return outcome.message.empty() ? what : fmt::format("{}: {:.200}", what, outcome.message);
}

HealthCheck explain_failure(Watchdog& watchdog, const Outcome& outcome, const Job& job) {
  const Target& target = watchdog.target();
  const auto failed = [&](const char* check, std::string_view cause, std::string_view remedy) {
    return HealthCheck{target.name, check, false,
                       fmt::format("{} ({}); {}", cause, what_went_wrong(outcome), remedy)};
  };
  if (outcome.stage == Stage::context) {
    return failed("context", "the driver does not start",
                  "reset the device or reinstall the driver");
  }
  const char* check = outcome.stage >= Stage::args ? "launch" : "compiler";
  if (is_runaway(outcome)) {
    const bool memory = outcome.reason == Reason::memory;
    return failed(check,
                  "a one-line kernel passes the limit of " +
                      (memory ? size_text(job.limits.memory) : duration_text(job.limits.timeout)),
                  fmt::format("raise {}, or repair the driver", memory ? "--memory" : "--timeout"));
  }
  if (contains(outcome.message, "CL_COMPILER_NOT_AVAILABLE")) {
    return failed(check, "the device has no compiler", "install a build of the driver with one");
  }
  if (watchdog.run(probe_job(bare_kernel, job.depth, job.limits)).verdict == Verdict::success) {
    return failed("built-ins", "built-in functions do not resolve",
                  "install the compiler's library of built-ins (libclc, for Mesa and Clang) in "
                  "the version that it was built for");
  }
  if (outcome.stage >= Stage::args) {
    return failed(check, "a one-line kernel builds but does not run",
                  "repair the driver, or stop short of it with --depth binary");
  }
  return failed(check, "a valid one-line kernel does not build",
                target.kind == TargetKind::offline ? "correct the compiler's command line"
                                                   : "reinstall or rebuild the driver");
}

// A platform with no hardware behind it is common, and harms nothing while there are other devices.
void add_driver_checks(DriverSurvey& survey, const std::vector<Probe>& probes) {
  const bool has_devices = !devices_in(probes).empty();
  if (probes.empty()) survey.checks.push_back({"machine", "driver", false, why_no_devices(probes)});
  for (const Probe& probe : probes) {
    if (!probe.devices.empty()) continue;
    const bool loads = probe.problem.empty();
    survey.checks.push_back(
        {"machine", loads ? "device" : "driver", loads && has_devices, probe.why_no_device()});
  }
}

}  // namespace

std::vector<HealthCheck> check_target(const Target& target, Depth depth, const Limits& limits,
                                      bool must_execute) {
  const bool offline = target.kind == TargetKind::offline;
  Watchdog watchdog(target);
  const Job job = probe_job(kernel_with_builtins, depth, limits);
  try {
    const Outcome outcome = watchdog.run(job);
    if (outcome.verdict != Verdict::success) return {explain_failure(watchdog, outcome, job)};
    std::vector<HealthCheck> checks{
        {target.name, "compiler", true,
         fmt::format("a known-good kernel takes {:.2f}s of CPU time", outcome.cpu_seconds)},
        {target.name, "built-ins", true, "they resolve"}};
    if (depth != Depth::launch || offline || target.compile_only) return checks;
    const bool runs = !must_execute || watchdog.executes_kernels();
    checks.push_back({target.name, "launch", runs,
                      runs ? "it runs"
                           : "a launch succeeds but executes nothing, as behind a stub kernel "
                             "driver; only crashes and hangs of its compiler can be found, so use "
                             "real hardware to find wrong results"});
    return checks;
  } catch (const TemporaryFolderError& error) {
    return {{target.name, "disk", false, error.what()}};
  } catch (const Error& error) {
    return {{target.name, offline ? "compiler" : "context", false,
             replace_all(error.what(), "run `clstress doctor`",
                         "check that the device is free and that you may open its files in /dev")}};
  }
}

DriverSurvey survey_drivers(const TargetRequest& request) {
  const TargetRequest absolute = with_absolute_paths(request);
  DriverSurvey survey;
  if (!request.names_any()) {
    const std::vector<Probe> probes =
        probe_drivers(installed_drivers(absolute.environment), absolute);
    add_driver_checks(survey, probes);
    survey.targets = devices_in(probes);
    for (const Probe& probe : probes) {
      std::ranges::move(stub_devices(probe.driver, absolute), std::back_inserter(survey.targets));
    }
    std::ranges::move(offline_targets(absolute), std::back_inserter(survey.targets));
    return survey;
  }
  if (!request.file.empty() && request.names.empty() && request.commands.empty()) {
    for (FileTarget& each : targets_of(read_targets_file(request.file), absolute)) {
      if (each.target) survey.targets.push_back(std::move(*each.target));
      if (!each.problem.empty())
        survey.checks.push_back({each.name, "driver", false, each.problem});
    }
    return survey;
  }
  if (!request.file.empty()) return {.targets = select_targets(request)};
  TargetRequest usable = request;
  std::erase_if(usable.names, [&](const std::string& name) {
    try {
      select_targets({{name}, {}, request.environment, request.wrapper});
      return false;
    } catch (const NoDevice& error) {
      survey.checks.push_back({"machine", "driver", false, error.what()});
      return true;
    }
  });
  if (!usable.names.empty() || !usable.commands.empty()) survey.targets = select_targets(usable);
  return survey;
}

HealthCheck check_ptrace() {
  const StartedProgram program = start_traced({.words = {helper_path("clstress-worker")}}, true);
  kill(program.pid, SIGKILL);
  // A traced process stops once more on its way out.
  for (int status = 0; waitpid(program.pid, &status, 0) > 0 && WIFSTOPPED(status);) {
    ptrace(PTRACE_CONT, program.pid, nullptr, nullptr);
  }
  if (program.traced) return {"machine", "ptrace", true, "workers can be traced"};
  return {"machine", "ptrace", false,
          "ptrace is denied, so there will be no stacks and no coverage; set "
          "kernel.yama.ptrace_scope to 0 or 1, give a container --cap-add SYS_PTRACE, and do not "
          "run clstress under a debugger"};
}

HealthCheck check_temporary_folder() {
  try {
    return check_disk(ScratchFolder().path().parent_path());
  } catch (const TemporaryFolderError& error) {
    return {"machine", "disk", false, error.what()};
  }
}

HealthCheck check_disk(const fs::path& folder, std::uint64_t least_bytes) {
  std::error_code error;
  fs::path place = fs::absolute(folder).lexically_normal();
  while (!fs::exists(place, error) && place.has_relative_path()) place = place.parent_path();
  const auto verdict = [&](bool ok, const std::string& detail) {
    return HealthCheck{"machine", "disk", ok, fmt::format("{} {}", place.string(), detail)};
  };
  const std::string elsewhere = "choose another folder (with -o, or TMPDIR for temporary files)";
  if (!fs::is_directory(place, error) || access(place.c_str(), W_OK | X_OK) != 0) {
    return verdict(false, "is not a writable folder; " + elsewhere);
  }
  const std::uint64_t available = fs::space(place).available;
  if (available >= least_bytes)
    return verdict(true, fmt::format("has {} free", size_text(available)));
  return verdict(false, fmt::format("is on a full disk, with {} free; free {} or {}",
                                    size_text(available), size_text(least_bytes), elsewhere));
}

}  // namespace clstress
