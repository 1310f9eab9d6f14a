// What `clstress-worker list LIBRARY` sends over its channel: all that one driver offers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/target.hpp"

namespace clstress {

struct DeviceList {
  std::vector<Target> devices;         // With what the driver says of them; no names yet.
  std::vector<std::string> platforms;  // Their names, even of those with no device.
  std::string library;                 // The file that the dynamic linker loaded.
  std::string problem;                 // Why there is no platform.
};

std::string encode(const DeviceList& list);
DeviceList decode_device_list(std::string_view message);

}  // namespace clstress
