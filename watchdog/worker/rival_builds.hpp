// Builds of one source by several threads at once, which the specification allows.
#pragma once

#include "watchdog/worker/session.hpp"

namespace clstress::worker {

// As build_program(), while the request's other builders each build a program of their own. That
// some builds fail and others do not is a failed call at the stage `kernel`, and no diagnostic.
cl_program build_among_rivals(Attempt& attempt, const WorkerRequest& request);

}  // namespace clstress::worker
