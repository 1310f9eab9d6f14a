// Asks drivers for their devices, each in a worker of its own, so that a broken one harms no other.
#pragma once

#include <string>
#include <vector>

#include "watchdog/discovery/drivers.hpp"
#include "watchdog/targets.hpp"

namespace clstress {

struct Probe {
  Driver driver;
  std::vector<Target> devices;  // Two may have one name.
  std::vector<std::string> platforms;
  std::string problem;  // Set for a broken driver. One that merely finds no hardware is not.

  bool enabled_software_device = false;

  // For a driver with no device: the cause and the remedy, in one line.
  std::string why_no_device() const;
};

// Uses only the request's environment and wrapper. A Mesa driver that has no device is asked again
// with its software device enabled.
Probe probe_driver(const Driver& driver, const TargetRequest& request);
// In parallel.
std::vector<Probe> probe_drivers(const std::vector<Driver>& drivers, const TargetRequest& request);

// Their devices, each once and with a name of its own.
std::vector<Target> devices_in(const std::vector<Probe>& probes);

bool is_same_target(const Target& one, const Target& other);

// Why none of them gave a device, in one line with the remedy.
std::string why_no_devices(const std::vector<Probe>& probes);

}  // namespace clstress
