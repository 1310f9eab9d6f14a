// A worker's device and context, which last as long as it does, and the state of one request.
#pragma once

#include <list>

#include "core/channel.hpp"
#include "watchdog/protocol.hpp"
#include "watchdog/worker/guarded_memory.hpp"
#include "watchdog/worker/opencl.hpp"

namespace clstress::worker {

struct Session {
  Channel channel;
  cl_device_id device = nullptr;
  cl_context context = nullptr;

  // Exits when the channel is closed.
  void report(WorkerReport message) const;
};

struct JobState {
  const Session& session;
  WorkerResult result;
  Objects objects;                    // The programs, kernels and queues.
  std::list<GuardedMemory> memories;  // Behind the buffers among `arguments`.
  Objects arguments;                  // Of the current launch.

  void enter(Stage stage, const std::string& kernel = "") {
    result.stage = stage;
    session.report({.kind = WorkerReport::Kind::stage, .stage = stage, .kernel = kernel});
  }
  // Enters the stage `release` and frees the current launch's arguments.
  void release_arguments();
};

// Takes the request as far as its depth, and releases everything.
WorkerResult serve(const Session& session, const WorkerRequest& request);

void record_failure(WorkerResult& result, const FailedCall& failure);

}  // namespace clstress::worker
