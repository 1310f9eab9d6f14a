#include "watchdog/worker/session.hpp"

#include <unistd.h>

#include <cstdio>

#include "watchdog/worker/build.hpp"
#include "watchdog/worker/concurrent_builds.hpp"
#include "watchdog/worker/launch.hpp"

namespace clstress::worker {

void Session::report(WorkerReport message) const {
  std::fflush(stdout);
  message.pid = getpid();
  if (!channel.send(encode(message))) _exit(0);
}

void JobState::release_arguments() {
  enter(Stage::release);
  record_failure(result, arguments.release());
  memories.clear();
}

void record_failure(WorkerResult& result, const FailedCall& failure) {
  if (failure.code == CL_SUCCESS || !result.failed_call.empty()) return;
  result.failed_call = failure.call;
  result.error_code = failure.code;
  result.error_name = error_name(failure.code);
}

WorkerResult serve(const Session& session, const WorkerRequest& request) {
  JobState job{.session = session};
  WorkerResult& result = job.result;
  try {
    cl_program program = (request.builders > 1 ? build_concurrently : build_program)(job, request);
    if (request.depth == Depth::binary) binary_of(job, program);
    if (request.depth == Depth::launch) launch_kernels(job, program, request);
  } catch (const FailedCall& failure) {
    record_failure(result, failure);
  }

  const Stage reached = result.stage;
  const bool failed_before = !result.failed_call.empty();
  job.release_arguments();
  record_failure(result, job.objects.release());
  if (failed_before || (result.failed_call.empty() && request.depth != Depth::launch)) {
    result.stage = reached;
  }
  return result;
}

}  // namespace clstress::worker
