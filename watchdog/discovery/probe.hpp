// Asks drivers for their devices, each in a worker of its own, so that a broken one harms no other.
#pragma once

#include <string>
#include <vector>

#include "watchdog/discovery/drivers.hpp"
#include "watchdog/targets.hpp"

namespace clstress {

struct ProbeOptions {
  bool software = false;  // Enable the software device of a platform that has no other.
  double seconds = 30;
};

struct Probe {
  Driver driver;
  std::vector<Target> devices;  // Named after their family; twins are not yet numbered.
  std::vector<std::string> platforms;
  std::string problem;  // Set for a broken driver. One that merely finds no hardware is not.

  // For a driver with no device: the cause and the remedy, in one line.
  std::string why_no_device() const;
};

// Of `request`, only the environment and the wrapper count.
Probe probe_driver(const Driver& driver, const TargetRequest& request, ProbeOptions options = {});
// All at once.
std::vector<Probe> probe_drivers(const std::vector<Driver>& drivers, const TargetRequest& request,
                                 ProbeOptions options = {});

// Their devices, each once and with a name of its own.
std::vector<Target> devices_in(const std::vector<Probe>& probes);

bool is_same_target(const Target& one, const Target& other);

// Why none of them gave a device, in one line with the remedy.
std::string why_no_devices(const std::vector<Probe>& probes);

}  // namespace clstress
