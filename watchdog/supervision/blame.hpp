// Tells a driver's failure from a kernel's own wild store or endless loop.
#pragma once

#include "watchdog/supervision/verdict.hpp"

namespace clstress {

// For a crash, a hang or an internal error. `fault` is the one behind a crash, or null.
Blame blame_for(const Outcome& outcome, const Observation& seen, const Fault* fault,
                const WorkerAccount& account, TargetKind device);

}  // namespace clstress
