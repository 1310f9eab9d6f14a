// Makes every kernel of a program, and runs those that the request lists, one after another.
#pragma once

#include "watchdog/worker/session.hpp"

namespace clstress::worker {

void launch_kernels(JobState& job, cl_program program, const WorkerRequest& request);

}  // namespace clstress::worker
