// Finds the installed target that matches one stored in a campaign or finding.
#include <algorithm>
#include <tuple>

#include "core/files.hpp"
#include "core/release.hpp"
#include "watchdog/discovery/driver_families.hpp"
#include "watchdog/discovery/offline.hpp"
#include "watchdog/discovery/probe.hpp"
#include "watchdog/discovery/stub_devices.hpp"
#include "watchdog/discovery/user_paths.hpp"
#include "watchdog/targets.hpp"

namespace clstress {
namespace {

// An update may change the version in a library's name: libpocl.so.2.10.0 to libpocl.so.2.11.0.
Driver current_version_of(const fs::path& library) {
  std::error_code ignored;
  const std::string name = library.filename();
  const std::size_t suffix = name.find(".so.");
  if (!fs::exists(library, ignored) && suffix != std::string::npos) {
    for (const auto& entry : fs::directory_iterator(library.parent_path(), ignored)) {
      const bool alike = entry.path().filename().string().starts_with(name.substr(0, suffix + 4));
      if (alike && entry.is_regular_file(ignored)) return {entry.path(), entry.path()};
    }
  }
  return {library, library};
}

bool has_variables(const Target& target, const std::map<std::string, std::string>& variables) {
  return std::ranges::includes(target.environment, variables);
}

std::optional<Target> listed_compiler(const Target& stored, const TargetRequest& request) {
  const std::vector<Target> compilers = offline_targets(request, stored.name);
  auto found = std::ranges::find(compilers, stored.command, &Target::command);
  if (found == compilers.end()) found = std::ranges::find(compilers, stored.name, &Target::name);
  return found != compilers.end() ? std::optional(described_compiler(*found)) : std::nullopt;
}

std::optional<Target> listed_device(const Target& stored, TargetRequest request) {
  std::vector<Driver> drivers = all_known_drivers(request.environment);
  std::erase_if(drivers, [&](const Driver& driver) {
    return !may_give_name(driver.library, family_name(stored.platform));
  });
  for (const Driver& driver : stored.compile_only ? drivers : std::vector<Driver>()) {
    for (const Target& stub : stub_devices(driver, request)) {
      if (same_compiler(release_of(stub), release_of(stored))) return described_stub(stub);
    }
  }
  // These values are our own, and choose the software device on a machine that also has a GPU.
  if (auto software = software_device_variables(stored.platform); has_variables(stored, software)) {
    request.environment.merge(software);
  }
  std::vector<Target> devices = devices_in(probe_drivers(drivers, request));
  std::erase_if(devices, [&](const Target& device) {
    return device.platform != stored.platform || device.kind != stored.kind ||
           device_name(device) != device_name(stored);
  });
  const auto best = std::ranges::max_element(devices, {}, [&](const Target& device) {
    return std::tuple(is_same_target(device, stored), device.device == stored.device,
                      device.version == stored.version);
  });
  return best != devices.end() ? std::optional(*best) : std::nullopt;
}

}  // namespace

Target find_again(const Target& stored) {
  if (!stored.command.empty()) return described_compiler(stored);
  const Probe probe = probe_driver(current_version_of(stored.library),
                                   {.environment = stored.environment, .wrapper = stored.wrapper});
  for (Target device : probe.devices) {
    if (device.platform_index == stored.platform_index &&
        device.device_index == stored.device_index) {
      device.name = stored.name;
      device.options = stored.options;
      device.compile_only |= stored.compile_only;
      return device;
    }
  }
  throw Error("the target {} is gone ({}); choose another with -t", stored.name,
              !probe.problem.empty() ? probe.problem : "its driver no longer lists that device");
}

std::optional<Target> find_listed(const Target& stored, const TargetRequest& request) {
  const TargetRequest absolute = with_absolute_paths(request);
  std::optional<Target> listed =
      stored.command.empty() ? listed_device(stored, absolute) : listed_compiler(stored, absolute);
  if (listed) listed->name = stored.name;
  return listed;
}

bool is_covered_by(const Target& stored, const Target& listed) {
  return stored.command == listed.command && stored.options == listed.options &&
         (listed.command.empty() ? is_same_target(stored, listed) : stored.library.empty()) &&
         has_variables(listed, stored.environment) &&
         (stored.wrapper.empty() || stored.wrapper == listed.wrapper);
}

}  // namespace clstress
