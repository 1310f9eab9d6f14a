// Builds a request's program by its route. Build logs are added to the job's result.
#pragma once

#include "watchdog/worker/session.hpp"

namespace clstress::worker {

cl_program build_program(JobState& job, const WorkerRequest& request);
// As clCreateProgramWithIL, or the extension's function. The caller owns the program.
cl_program create_from_spirv(const Session& session, const std::string& spirv, cl_int* code);

// Enters the stage `binary`. Some drivers run their back end only now.
std::vector<unsigned char> binary_of(JobState& job, cl_program program);

}  // namespace clstress::worker
