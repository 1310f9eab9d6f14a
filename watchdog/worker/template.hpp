// The worker's side of watchdog/copies.hpp.
#pragma once

#include "watchdog/worker/session.hpp"

namespace clstress::worker {

// Returns only in a copy, once for each, and with the copy's own channel in the session.
void make_copies(Session& session);

}  // namespace clstress::worker
