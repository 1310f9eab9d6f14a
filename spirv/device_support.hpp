// Whether a device claims to take a module, by the OpenCL SPIR-V Environment Specification. Each
// answer is to follow the module's name, and is empty if there is nothing to say.
#pragma once

#include <string>

#include "core/dialect.hpp"
#include "spirv/file.hpp"

namespace clstress::spirv {

// Why the device cannot be given the module at all.
std::string reason_to_withhold(const Module& module, const Dialect& dialect);

// What the module needs that the device does not claim. Drivers take more than they claim, so they
// still get it; but what they make of it is no finding.
std::string unclaimed_need(const Module& module, const File& file, const Dialect& dialect);

}  // namespace clstress::spirv
