// Finds the installed devices that serve as witnesses.
#include <cstdlib>

#include "watchdog/discovery/driver_families.hpp"
#include "watchdog/discovery/probe.hpp"
#include "watchdog/discovery/user_paths.hpp"
#include "watchdog/targets.hpp"

namespace clstress {
namespace {

std::vector<Target> find_witnesses(bool wants_oclgrind) {
  TargetRequest request = with_absolute_paths({});
  // A layer changes what the target under test does, and must not change its witness too.
  if (std::getenv("OPENCL_LAYERS") != nullptr) request.environment["OPENCL_LAYERS"] = "";

  std::vector<Driver> drivers = all_known_drivers({});
  std::erase_if(drivers, [&](const Driver& driver) {
    return wants_oclgrind ? !may_give_name(driver.library, "oclgrind")
                          : !may_give_cpu_witness(driver.library);
  });
  std::vector<Target> devices = devices_in(probe_drivers(drivers, request));
  std::erase_if(devices, [&](const Target& device) {
    return device.kind != TargetKind::cpu ||
           (family_name(device.platform) == "oclgrind") != wants_oclgrind;
  });
  return devices;
}

}  // namespace

const std::optional<Target>& oclgrind_witness() {
  static const std::optional<Target> witness = [] {
    const std::vector<Target> found = find_witnesses(true);
    return found.empty() ? std::nullopt : std::optional(found.front());
  }();
  return witness;
}

const std::vector<Target>& cpu_witnesses() {
  static const std::vector<Target> witnesses = find_witnesses(false);
  return witnesses;
}

}  // namespace clstress
