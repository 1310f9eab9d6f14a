// A table of the known drivers. An unknown one is named after its platform.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/target.hpp"

namespace clstress {

std::string family_name(std::string_view platform);
// The family's name, and for Mesa the back end's: "pocl", "rusticl-radeonsi".
std::string device_name(const Target& device);
Depth back_end_depth_of(std::string_view platform);

// The variables that give this platform a software device; none for most.
std::map<std::string, std::string> software_device_variables(std::string_view platform);

// False only for a known library whose targets cannot have this name, so it need not be loaded.
bool may_give_name(const std::string& library, std::string_view name);

// False for a library known to drive only GPUs, and for Mesa: llvmpipe ends long loops early.
bool may_give_cpu_witness(const std::string& library);

}  // namespace clstress
