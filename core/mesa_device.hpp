// Which of Mesa's back ends is behind an OpenCL device. Only the device's name says.
#pragma once

#include <string>

namespace clstress {

// In lower case. Each is empty where the name does not tell.
struct MesaDevice {
  std::string back_end;  // "llvmpipe", "radeonsi", "zink-radv"
  std::string chip;      // "navi31", "a740"
};

MesaDevice mesa_device_named(const std::string& name);

}  // namespace clstress
