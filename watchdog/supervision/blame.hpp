// A first guess at who is at fault, from where a failure happened. A miscompiled kernel faults in
// the same places as one with a bug of its own, so `kernel` only means "in the running kernel": the
// oracles decide.
#pragma once

#include "watchdog/supervision/verdict.hpp"

namespace clstress {

// For a crash, a hang or an internal error. `fault` is the one behind a crash, or null.
Blame initial_blame(const Outcome& outcome, const Observation& seen, const Fault* fault,
                    const WorkerProgress& progress, TargetKind device);

}  // namespace clstress
