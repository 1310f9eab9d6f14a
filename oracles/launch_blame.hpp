// Whose fault a failed launch is. A kernel that has run may have done the damage itself, wherever
// the failure then showed, so the watchdog's first impression is put to witnesses.
#pragma once

#include "oracles/context.hpp"

namespace clstress {

// For a case under load, an error that the driver returns gets a blame too, unless it is a limit.
void settle_blame(oracles::Context& context, Outcome& outcome);

// Whether the launch was not made, or was refused in the way that the specification gives a device
// for what it cannot do.
bool met_a_limit(const Outcome& outcome);

}  // namespace clstress
