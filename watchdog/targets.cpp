#include "watchdog/targets.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "watchdog/discovery/driver_families.hpp"
#include "watchdog/discovery/file_targets.hpp"
#include "watchdog/discovery/offline.hpp"
#include "watchdog/discovery/probe.hpp"
#include "watchdog/discovery/stub_devices.hpp"
#include "watchdog/discovery/target_names.hpp"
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

void append_stubs(std::vector<Target>& targets, const std::vector<Driver>& drivers,
                  const TargetRequest& request) {
  for (const Driver& driver : drivers) {
    for (const Target& stub : stub_devices(driver, request)) {
      if (std::ranges::count(targets, stub.name, &Target::name) == 0) targets.push_back(stub);
    }
  }
}

// The result may be an offline compiler or a compile-only device that is not yet described.
Target target_named(const std::string& name, const TargetRequest& request) {
  const std::string wanted = lower_case(name);
  if (wanted.starts_with("clang-") || wanted.starts_with("ocloc")) {
    if (auto compiler = exactly_named(offline_targets(request, wanted), wanted)) return *compiler;
  }
  std::vector<Driver> drivers = installed_drivers(request.environment);
  std::vector<Target> stubs;
  append_stubs(stubs, drivers, request);
  const auto others = std::ranges::stable_partition(
      drivers, [&](const Driver& driver) { return may_give_name(driver.library, wanted); });
  std::vector<Probe> probes = probe_drivers({drivers.begin(), others.begin()}, request);
  if (auto device = exactly_named(devices_in(probes), wanted)) return *device;
  if (auto stub = exactly_named(stubs, wanted)) return *stub;

  for (Probe& probe : probe_drivers({others.begin(), others.end()}, request)) {
    probes.push_back(std::move(probe));
  }
  std::vector<Target> targets = devices_in(probes);
  const bool has_devices = !targets.empty();
  append_stubs(targets, drivers, request);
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

Target described(const Target& target) {
  if (target.kind == TargetKind::offline) return described_compiler(target);
  return target.compile_only && target.build_id.empty() ? described_stub(target) : target;
}

// Takes out of the request the names that pick from its file. Of a whole file, a target that does
// not work is left out, and does not stop the others.
std::vector<Target> take_file_targets(TargetRequest& request) {
  const std::vector<TargetEntry> entries = read_targets_file(request.file);
  std::vector<TargetEntry> picked = request.names.empty() ? entries : std::vector<TargetEntry>();
  std::set<std::string> required;
  std::vector<std::string> other_names;
  for (const std::string& name : request.names) {
    const std::vector<TargetEntry> named = entries_named(entries, name);
    if (named.empty()) other_names.push_back(name);
    if (named.size() == 1) required.insert(named.front().name);
    for (const TargetEntry& entry : named) {
      if (std::ranges::count(picked, entry.name, &TargetEntry::name) == 0) picked.push_back(entry);
    }
  }
  for (const std::string& name : other_names) {
    if (names_a_path(name)) continue;
    std::vector<std::string> names;
    for (const TargetEntry& entry : entries) names.push_back(entry.name);
    throw Error("{} has no target '{}'; {}", request.file, name, suggestion_for(name, names));
  }
  request.names = other_names;

  std::vector<Target> targets;
  const std::vector<FileTarget> tried = targets_of(picked, request);
  for (const FileTarget& each : tried) {
    if (each.target) targets.push_back(*each.target);
  }
  for (const FileTarget& each : tried) {
    if (!each.target && (targets.empty() || required.contains(each.name))) {
      throw Error("{}: the target {}: {}", request.file, each.name, each.problem);
    }
  }
  for (const FileTarget& each : tried) {
    if (!each.target) log::warning("{} is left out: {}", each.name, each.problem);
  }
  return targets;
}

}  // namespace

std::vector<Target> list_targets(const TargetRequest& request) {
  const TargetRequest absolute = with_absolute_paths(request);
  const std::vector<Driver> drivers = installed_drivers(absolute.environment);
  const std::vector<Probe> probes = probe_drivers(drivers, absolute);
  warn_of_broken(probes);
  if (probes.empty()) log::info("{}", why_no_devices(probes));
  for (const Probe& probe : probes) {
    if (probe.devices.empty() && probe.problem.empty()) log::info("{}", probe.why_no_device());
  }
  std::vector<Target> targets = devices_in(probes);
  append_stubs(targets, drivers, absolute);
  append_targets(targets, offline_targets(absolute));
  return targets;
}

std::vector<Target> select_targets(const TargetRequest& request) {
  TargetRequest absolute = with_absolute_paths(request);
  if (!request.names_any())
    return {first_device(installed_drivers(absolute.environment), absolute)};
  std::vector<Target> from_file;
  if (!request.file.empty()) from_file = take_file_targets(absolute);
  std::vector<Target> named;
  for (const std::string& name : absolute.names) {
    if (lower_case(name) == "all") {
      append_targets(named, devices_or_throw(
                                probe_drivers(installed_drivers(absolute.environment), absolute)));
    } else {
      named.push_back(names_a_path(name) ? target_at(name, absolute)
                                         : target_named(name, absolute));
    }
  }
  for (const std::string& line : request.commands) {
    named.push_back(command_target(split_words(line), absolute));
  }

  std::vector<Target> targets;
  for (const Target& target : named) {
    const auto is_same = [&](const Target& known) {
      return is_same_target(known, target) && known.environment == target.environment;
    };
    if (std::ranges::none_of(targets, is_same)) targets.push_back(described(target));
  }
  make_names_distinct(targets);
  // The names in a file are the user's, and stay as they are.
  targets.insert(targets.begin(), from_file.begin(), from_file.end());
  number_duplicate_names(targets);
  return targets;
}

}  // namespace clstress
