#include "watchdog/targets.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "watchdog/discovery/driver_families.hpp"
#include "watchdog/discovery/offline.hpp"
#include "watchdog/discovery/probe.hpp"
#include "watchdog/discovery/user_paths.hpp"

namespace clstress {
namespace {

void warn_of_broken(const std::vector<Probe>& probes) {
  for (const Probe& probe : probes) {
    if (!probe.problem.empty()) log::warning("{}", probe.why_no_device());
  }
}

void append_targets(std::vector<Target>& targets, const std::vector<Target>& more) {
  targets.insert(targets.end(), more.begin(), more.end());
}

std::vector<Target> devices_or_throw(const std::vector<Probe>& probes) {
  std::vector<Target> devices = devices_in(probes);
  if (devices.empty()) throw NoDevice(why_no_devices(probes));
  warn_of_broken(probes);
  return devices;
}

// Mesa's software device is chosen only when no driver has any other.
Target first_device(const std::vector<Driver>& drivers, const TargetRequest& request) {
  std::vector<Probe> probes;
  for (const Driver& driver : drivers) {
    const Probe& probe = probes.emplace_back(probe_driver(driver, request));
    if (!probe.devices.empty() && !probe.enabled_software_device) {
      warn_of_broken(probes);
      return probe.devices.front();
    }
  }
  return devices_or_throw(probes).front();
}

bool names_a_path(const std::string& name) {
  const std::string lowered = lower_case(name);
  return contains(name, "/") || name == "." || lowered.ends_with(".icd") ||
         lowered.ends_with(".so") || contains(lowered, ".so.");
}

Target target_at(const fs::path& path, const TargetRequest& request) {
  if (std::error_code ignored; !fs::exists(path, ignored)) {
    throw Error(
        "{} does not exist; -t takes an .icd file, a folder of them, a driver's library, "
        "or a name from 'clstress targets'",
        path.string());
  }
  const std::vector<Driver> drivers = drivers_at(path);
  if (drivers.empty()) throw Error("{} holds no .icd file; name a driver's library", path.string());
  return first_device(drivers, request);
}

std::string names_in(const std::vector<Target>& targets) {
  std::vector<std::string> names;
  for (const Target& target : targets) names.push_back(target.name);
  return join(names, ", ");
}

std::optional<Target> exactly_named(const std::vector<Target>& targets, const std::string& name) {
  for (const Target& target : targets) {
    if (target.name == name) return target;
  }
  return std::nullopt;
}

// A match in a target's name takes precedence over one in its platform or device.
std::optional<Target> partly_named(const std::vector<Target>& targets, const std::string& part) {
  for (const bool by_name : {true, false}) {
    std::vector<Target> matches = targets;
    std::erase_if(matches, [&](const Target& target) {
      return !contains(lower_case(by_name ? target.name : target.platform + '\n' + target.device),
                       part);
    });
    if (matches.size() == 1) return matches.front();
    if (!matches.empty())
      throw Error("'{}' could be {}; name one of them", part, names_in(matches));
  }
  return std::nullopt;
}

Target target_named(const std::string& name, const TargetRequest& request) {
  const std::string wanted = lower_case(name);
  if (wanted.starts_with("clang-") || wanted == "ocloc") {
    if (auto compiler = exactly_named(offline_targets(request, wanted), wanted)) return *compiler;
  }
  std::vector<Driver> drivers = installed_drivers(request.environment);
  const auto others = std::ranges::stable_partition(
      drivers, [&](const Driver& driver) { return may_give_name(driver.library, wanted); });
  std::vector<Probe> probes = probe_drivers({drivers.begin(), others.begin()}, request);
  if (auto device = exactly_named(devices_in(probes), wanted)) return *device;

  for (Probe& probe : probe_drivers({others.begin(), others.end()}, request)) {
    probes.push_back(std::move(probe));
  }
  std::vector<Target> targets = devices_in(probes);
  const bool has_devices = !targets.empty();
  append_targets(targets, offline_targets(request, wanted));
  if (auto target = exactly_named(targets, wanted)) return *target;
  if (auto target = partly_named(targets, wanted)) return *target;

  if (!has_devices) throw Error("no target matches '{}'; {}", name, why_no_devices(probes));
  for (const Probe& probe : probes) {
    if (probe.devices.empty() && contains(lower_case(probe.driver.library), wanted)) {
      throw NoDevice(fmt::format("no target matches '{}'; {}", name, probe.why_no_device()));
    }
  }
  throw Error("no target matches '{}'; choose from {}", name, names_in(targets));
}

}  // namespace

std::vector<Target> list_targets(const TargetRequest& request) {
  const TargetRequest absolute = with_absolute_paths(request);
  const std::vector<Probe> probes =
      probe_drivers(installed_drivers(absolute.environment), absolute);
  warn_of_broken(probes);
  if (probes.empty()) log::info("{}", why_no_devices(probes));
  for (const Probe& probe : probes) {
    if (probe.devices.empty() && probe.problem.empty()) log::info("{}", probe.why_no_device());
  }
  std::vector<Target> targets = devices_in(probes);
  append_targets(targets, offline_targets(absolute));
  return targets;
}

std::vector<Target> select_targets(const TargetRequest& request) {
  const TargetRequest absolute = with_absolute_paths(request);
  std::vector<Target> named;
  for (const std::string& name : request.names) {
    if (lower_case(name) == "all") {
      append_targets(named, devices_or_throw(
                                probe_drivers(installed_drivers(absolute.environment), absolute)));
    } else {
      named.push_back(names_a_path(name) ? target_at(name, absolute)
                                         : target_named(name, absolute));
    }
  }
  for (const std::string& line : request.commands) named.push_back(command_target(line, absolute));
  if (named.empty()) return {first_device(installed_drivers(absolute.environment), absolute)};

  std::vector<Target> targets;
  for (const Target& target : named) {
    const auto is_same = [&](const Target& known) { return is_same_target(known, target); };
    if (std::ranges::any_of(targets, is_same)) continue;
    targets.push_back(target.kind == TargetKind::offline ? described_compiler(target) : target);
  }
  number_duplicate_names(targets);
  return targets;
}

}  // namespace clstress
