#include "watchdog/discovery/probe.hpp"

#include <algorithm>
#include <cstdlib>
#include <future>

#include "core/channel.hpp"
#include "core/clock.hpp"
#include "core/files.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "watchdog/device_list.hpp"
#include "watchdog/discovery/driver_families.hpp"
#include "watchdog/discovery/target_names.hpp"
#include "watchdog/discovery/user_paths.hpp"
#include "watchdog/invocation.hpp"
#include "watchdog/protocol.hpp"

namespace clstress {
namespace {

std::string how_listing_ended(const Completion& completion, bool timed_out, double seconds) {
  if (timed_out) return fmt::format("it did not list its devices in {}", duration_text(seconds));
  std::string how = completion.exit_code
                        ? fmt::format("it exited with status {}", *completion.exit_code)
                        : "it crashed";
  how += " while listing its devices";
  const std::vector<std::string_view> lines = split(trim(completion.output), '\n');
  return lines.empty() ? how : fmt::format("{} ({:.200})", how, trim(lines.back()));
}

DeviceList list_devices_of(const Target& target) {
  // Mesa takes seconds of CPU time to start, and the machine may be busy.
  constexpr double seconds = 120;
  const ScratchFolder folder;
  auto [ours, theirs] = make_socket_pair();
  Invocation invocation = listing_invocation(target, folder.path());
  invocation.descriptors[worker_descriptor] = theirs.get();
  const Stopwatch watch;
  const Completion completion = run_process(std::move(invocation), seconds);
  // The list fits the socket's buffer, though perhaps not one read of it.
  Channel channel(std::move(ours));
  for (int reads = 0; reads < 16 && channel.fill(); ++reads) {
    if (const auto message = channel.take()) return decode_device_list(*message);
  }
  return {.problem = how_listing_ended(completion, watch.seconds() >= seconds, seconds)};
}

// A sanitizer's runtime must be the first library in a process, which a driver cannot arrange.
bool preload_sanitizer(Target& target) {
  if (target.environment.contains("LD_PRELOAD") || !contains(target.library, "/")) return false;
  for (const fs::path& library : libraries_needed_by(target.library)) {
    const std::string name = library.filename();
    if (name.starts_with("libasan") || name.starts_with("libtsan") ||
        name.starts_with("libclang_rt.asan") || name.starts_with("libclang_rt.tsan")) {
      target.environment["LD_PRELOAD"] = library;
      // The linkers that drivers start inherit the runtime, and would fail on their own leaks.
      if (std::getenv("ASAN_OPTIONS") == nullptr) {
        target.environment.try_emplace("ASAN_OPTIONS", "detect_leaks=0");
      }
      return true;
    }
  }
  return false;
}

bool enable_software_device(Target& target, const DeviceList& list) {
  const std::size_t before = target.environment.size();
  for (const std::string& platform : list.platforms) {
    target.environment.merge(software_device_variables(platform));
  }
  return target.environment.size() != before;
}

}  // namespace

std::string Probe::why_no_device() const {
  if (contains(problem, "libOpenCL.so.1: cannot open")) {
    return "the OpenCL ICD loader (libOpenCL.so.1) is missing; install it, on Debian as "
           "ocl-icd-libopencl1";
  }
  if (!problem.empty()) {
    return fmt::format("{}: {}; reinstall or remove that driver", driver.origin, problem);
  }
  return fmt::format(
      "{} has no device; check that its hardware is present and its files in /dev are accessible",
      platforms.empty() ? driver.origin : platforms.front());
}

Probe probe_driver(const Driver& driver, const TargetRequest& request) {
  if (!driver.problem.empty()) return {.driver = driver, .problem = driver.problem};
  Target target{
      .library = driver.library, .environment = request.environment, .wrapper = request.wrapper};
  DeviceList list = list_devices_of(target);
  if (!list.problem.empty() && preload_sanitizer(target)) list = list_devices_of(target);
  const bool software = list.devices.empty() && enable_software_device(target, list);
  if (software) list = list_devices_of(target);
  for (Target& device : list.devices) {
    device.name = device_name(device);
    device.back_end_depth = back_end_depth_of(device.platform);
    device.environment = target.environment;
    device.wrapper = target.wrapper;
  }
  return {driver, std::move(list.devices), std::move(list.platforms), std::move(list.problem),
          software};
}

std::vector<Probe> probe_drivers(const std::vector<Driver>& drivers, const TargetRequest& request) {
  std::vector<std::future<Probe>> running;
  for (const Driver& driver : drivers) {
    running.push_back(std::async(std::launch::async, probe_driver, driver, request));
  }
  std::vector<Probe> probes;
  for (std::future<Probe>& probe : running) probes.push_back(probe.get());
  return probes;
}

bool is_same_target(const Target& one, const Target& other) {
  if (one.kind == TargetKind::offline || other.kind == TargetKind::offline) {
    return one.command == other.command;
  }
  std::error_code ignored;
  return one.platform_index == other.platform_index && one.device_index == other.device_index &&
         (one.library == other.library || fs::equivalent(one.library, other.library, ignored));
}

std::vector<Target> devices_in(const std::vector<Probe>& probes) {
  std::vector<Target> devices;
  for (const Probe& probe : probes) {
    for (const Target& device : probe.devices) {
      const auto is_same = [&](const Target& known) { return is_same_target(known, device); };
      if (std::ranges::none_of(devices, is_same)) devices.push_back(device);
    }
  }
  make_names_distinct(devices);
  return devices;
}

std::string why_no_devices(const std::vector<Probe>& probes) {
  if (probes.empty()) {
    return "no OpenCL driver (ICD) was found; install one, such as Debian's pocl-opencl-icd, which "
           "needs no GPU, and check OCL_ICD_VENDORS if you have set it";
  }
  std::vector<std::string> causes;
  for (const Probe& probe : probes) causes.push_back(probe.why_no_device());
  causes.erase(std::unique(causes.begin(), causes.end()), causes.end());
  return "no OpenCL device: " + join(causes, ". ");
}

}  // namespace clstress
