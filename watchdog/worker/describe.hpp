// Queries the platforms and devices of the one visible driver.
#pragma once

#include <string>

#include "watchdog/device_list.hpp"

namespace clstress::worker {

// `library` is that driver, as its .icd file names it.
DeviceList describe_driver(const std::string& library);

}  // namespace clstress::worker
