// The reply of `clstress-worker list LIBRARY`: the platforms and devices of one driver.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/target.hpp"

namespace clstress {

struct DeviceList {
  std::vector<Target> devices;         // As the driver describes them; not named yet.
  std::vector<std::string> platforms;  // Their names, even of those with no device.
  std::string library;                 // The file that the dynamic linker loaded.
  std::string problem;                 // Why there is no platform.
};

std::string encode(const DeviceList& list);
DeviceList decode_device_list(std::string_view message);

}  // namespace clstress
