// Builds of one source by several threads at once, which the specification allows.
#pragma once

#include "watchdog/worker/session.hpp"

namespace clstress::worker {

// Calls build_program() while the request's other builders each build their own program. If only
// some builds fail, that is reported as a failed call at the stage `kernel`, not as a diagnostic.
cl_program build_concurrently(JobState& job, const WorkerRequest& request);

}  // namespace clstress::worker
