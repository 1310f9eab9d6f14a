// Makes what a plan asks for and sets it as a kernel's arguments.
#pragma once

#include "watchdog/worker/session.hpp"

namespace clstress::worker {

// Returns each argument's buffer or image, or null where it has none.
std::vector<cl_mem> set_arguments(JobState& job, cl_kernel kernel, const LaunchPlan& plan);

bool has_device_queues(cl_device_id device);
// The device's default queue, which lives until the current launch ends.
cl_command_queue make_device_queue(JobState& job);

}  // namespace clstress::worker
