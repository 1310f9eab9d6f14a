#include "watchdog/discovery/file_targets.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "core/files.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "watchdog/discovery/driver_families.hpp"
#include "watchdog/discovery/offline.hpp"
#include "watchdog/discovery/probe.hpp"
#include "watchdog/discovery/stub_devices.hpp"
#include "watchdog/discovery/target_names.hpp"
#include "watchdog/discovery/user_paths.hpp"

namespace clstress {
namespace {

// A device is named without its driver or compiler: "radeonsi-navi31", "amdgcn-gfx942", "bmg".
std::optional<Target> with_device_name(const std::vector<Target>& targets,
                                       const std::string& wanted) {
  for (const Target& target : targets) {
    if (target.name.ends_with("-" + wanted) || target.device == wanted) return target;
  }
  if (targets.empty() || targets.front().kind == TargetKind::offline) return std::nullopt;
  const auto in_full = exactly_named(targets, wanted);
  return in_full ? in_full
                 : exactly_named(targets, family_name(targets.front().platform) + "-" + wanted);
}

Target device_among(const std::vector<Target>& targets, const std::string& wanted) {
  std::optional<Target> found = with_device_name(targets, wanted);
  if (!found) found = partly_named(targets, wanted);
  if (!found) throw Error("it has no device '{}'; choose from {}", wanted, names_in(targets));
  return *found;
}

std::vector<Driver> drivers_of(const TargetEntry& entry, const TargetRequest& request) {
  const fs::path path = entry.folder / entry.driver;
  if (std::error_code ignored; names_a_path(entry.driver) && fs::exists(path, ignored)) {
    std::vector<Driver> drivers = drivers_at(path);
    if (drivers.empty()) throw Error("{} holds no .icd file", path.string());
    return drivers;
  }
  // The dynamic linker may find the library, or it may exist only under the wrapper.
  if (contains(entry.driver, ".so") && (!request.wrapper.empty() || !contains(entry.driver, "/"))) {
    return {{entry.driver, contains(entry.driver, "/") ? path.string() : entry.driver}};
  }
  if (names_a_path(entry.driver)) throw Error("{} does not exist", path.string());
  std::vector<Driver> installed = installed_drivers(request.environment);
  std::erase_if(installed, [&](const Driver& driver) {
    return !may_give_name(driver.library, lower_case(entry.driver));
  });
  return installed;
}

Target device_of(const TargetEntry& entry, TargetRequest request) {
  if (entry.device.empty() && !names_a_path(entry.driver)) {
    request.names = {entry.driver};
    return select_targets(request).front();
  }
  const std::string wanted = lower_case(entry.device);
  const std::vector<Driver> drivers = drivers_of(entry, request);
  std::vector<Target> stubs;
  for (const Driver& driver : drivers) {
    std::ranges::move(stub_devices(driver, request), std::back_inserter(stubs));
  }
  if (const auto stub = with_device_name(stubs, wanted)) return described_stub(*stub);
  // Mesa hides this device unless it is asked for.
  if (wanted == "llvmpipe") request.environment.merge(software_device_variables("rusticl"));

  const std::vector<Probe> probes = probe_drivers(drivers, request);
  std::vector<Target> devices = devices_in(probes);
  if (devices.empty()) throw NoDevice(why_no_devices(probes));
  if (wanted.empty()) return devices.front();
  std::ranges::move(stubs, std::back_inserter(devices));
  const Target device = device_among(devices, wanted);
  return device.build_id.empty() ? described_stub(device) : device;
}

Target compiler_of(const TargetEntry& entry, const TargetRequest& request) {
  const bool is_wrapped = !request.wrapper.empty();
  if (!entry.command.empty()) {
    return command_target(with_absolute_paths(entry.command, "command", entry.folder, is_wrapped),
                          request);
  }
  const std::string program =
      with_absolute_paths({entry.compiler}, "compiler", entry.folder, is_wrapped).front();
  const std::string wanted = lower_case(entry.device);
  const std::vector<Target> back_ends = back_ends_of(program, request, wanted);
  if (back_ends.empty()) {
    throw Error(
        R"({} does not run, or is not ocloc or a Clang with a GPU back end; any other compiler needs a "command")",
        program);
  }
  if (wanted.empty()) throw Error(R"(it needs a "device"; choose from {})", names_in(back_ends));
  return device_among(back_ends, wanted);
}

FileTarget target_of_entry(const TargetEntry& entry, const TargetRequest& flags) {
  try {
    TargetRequest request = with_absolute_paths(
        TargetRequest{.environment = entry.environment, .wrapper = entry.wrapper}, entry.folder);
    for (const auto& [name, value] : flags.environment) request.environment[name] = value;
    request.wrapper.insert(request.wrapper.begin(), flags.wrapper.begin(), flags.wrapper.end());

    Target target = entry.driver.empty() ? described_compiler(compiler_of(entry, request))
                                         : device_of(entry, request);
    target.name = entry.name;
    const std::vector<std::string> options = split_words(entry.options);
    const std::vector<std::string> absolute = with_absolute_arguments(options, entry.folder);
    target.options = absolute == options ? entry.options : option_line(absolute);
    target.compile_only |= entry.compile_only && target.kind != TargetKind::offline;
    return {.name = entry.name, .target = target};
  } catch (const Error& error) {
    return {.name = entry.name, .problem = error.what()};
  }
}

}  // namespace

std::vector<TargetEntry> entries_named(const std::vector<TargetEntry>& entries,
                                       const std::string& name) {
  const std::string wanted = lower_case(name);
  std::vector<TargetEntry> picked = entries;
  if (wanted == "all") return picked;
  if (contains(wanted, "*")) {
    std::erase_if(picked, [&](const TargetEntry& entry) {
      return fnmatch(wanted.c_str(), lower_case(entry.name).c_str(), 0) != 0;
    });
    return picked;
  }
  std::vector<Target> names;
  for (const TargetEntry& entry : entries) names.push_back({.name = entry.name});
  std::optional<Target> found = exactly_named(names, wanted);
  if (!found) found = partly_named(names, wanted);
  std::erase_if(picked,
                [&](const TargetEntry& entry) { return !found || entry.name != found->name; });
  return picked;
}

std::vector<FileTarget> targets_of(const std::vector<TargetEntry>& entries,
                                   const TargetRequest& flags) {
  std::vector<FileTarget> targets;
  std::deque<std::future<FileTarget>> running;
  for (auto next = entries.begin(); next != entries.end() || !running.empty();) {
    if (next != entries.end() && running.size() <= std::thread::hardware_concurrency()) {
      running.push_back(std::async(std::launch::async, target_of_entry, *next++, flags));
    } else {
      targets.push_back(running.front().get());
      running.pop_front();
    }
  }
  return targets;
}

}  // namespace clstress
