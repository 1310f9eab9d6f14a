#include "watchdog/worker/concurrent_builds.hpp"

#include <algorithm>
#include <thread>

#include "watchdog/worker/build.hpp"

namespace clstress::worker {
namespace {

cl_int build_and_release(const Session& session, const WorkerRequest& request) {
  const char* text = request.source.c_str();
  const std::size_t length = request.source.size();
  cl_int code = CL_SUCCESS;
  cl_program program = request.route == Route::spirv
                           ? create_from_spirv(session, request.spirv, &code)
                           : clCreateProgramWithSource(session.context, 1, &text, &length, &code);
  if (code != CL_SUCCESS) return code;
  code = clBuildProgram(program, 1, &session.device, request.options.c_str(), nullptr, nullptr);
  clReleaseProgram(program);
  return code;
}

}  // namespace

cl_program build_concurrently(JobState& job, const WorkerRequest& request) {
  std::vector<cl_int> codes(request.builders, CL_SUCCESS);
  cl_program program = nullptr;
  FailedCall own{"", CL_SUCCESS};
  job.enter(Stage::build);
  {
    std::vector<std::jthread> threads;
    for (std::size_t i = 1; i < codes.size(); ++i) {
      threads.emplace_back([&, i] { codes[i] = build_and_release(job.session, request); });
    }
    try {
      program = build_program(job, request);
    } catch (const FailedCall& failure) {
      own = failure;
    }
  }
  codes.front() = own.code;
  if (std::ranges::count(codes, CL_SUCCESS) == 0) check(own.code, own.call);
  job.enter(Stage::kernel);
  for (const cl_int code : codes) check(code, "one of several concurrent builds");
  return program;
}

}  // namespace clstress::worker
