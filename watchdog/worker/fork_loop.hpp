// The worker's end of watchdog/fork_request.hpp.
#pragma once

#include "watchdog/worker/session.hpp"

namespace clstress::worker {

// Returns only in each forked worker, with that worker's channel in the session.
void serve_forks(Session& session);

}  // namespace clstress::worker
