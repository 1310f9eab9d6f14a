// Compile-only devices: Mesa's GPU back ends behind drm-shim, which stands in for a kernel driver.
#pragma once

#include <vector>

#include "watchdog/discovery/drivers.hpp"
#include "watchdog/targets.hpp"

namespace clstress {

// Those whose shim is installed or built beside this driver; none unless it is Rusticl. Nothing is
// loaded, so they have no version, dialect or build id.
std::vector<Target> stub_devices(const Driver& driver, const TargetRequest& request);

// Asks the driver for the rest. Throws NoDevice if it does not support that GPU.
Target described_stub(const Target& stub);

}  // namespace clstress
