// The routes from a request to an executable program. Logs are added to the attempt's result.
#pragma once

#include "watchdog/worker/session.hpp"

namespace clstress::worker {

cl_program build_program(Attempt& attempt, const WorkerRequest& request);

// Enters the stage `binary`. Some drivers run their back end only now.
std::vector<unsigned char> binary_of(Attempt& attempt, cl_program program);

}  // namespace clstress::worker
