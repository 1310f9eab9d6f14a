// Whose fault a failed launch is. Where it failed is no evidence: a kernel may corrupt the driver's
// memory, and a miscompiled one may fault. So the reference executor and other devices are asked.
#pragma once

#include "oracles/context.hpp"

namespace clstress {

// A sound kernel that faults or never ends becomes a wrong-code finding. For a case under load, an
// error that the driver returns gets a blame too, unless it is a limit.
void settle_blame(oracles::Context& context, Outcome& outcome);

// Whether the launch was not made, or was refused with an error code that the specification
// provides for a device's limits.
bool met_a_limit(const Outcome& outcome);

}  // namespace clstress
