// The messages between the watchdog and a worker, over a Channel on `worker_descriptor`.
//
// A new worker reports the stage `context`, creates its context, and reports `ready`; if that
// fails, it reports a `result` and exits. For each WorkerRequest it then reports every stage before
// entering it, and finally a `result`. It exits when the channel is closed. Strings may hold any
// bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/launch_plan.hpp"
#include "core/outcome.hpp"
#include "core/test_case.hpp"

namespace clstress {

// Drivers write to stdout and stderr, so the channel has a descriptor of its own.
constexpr int worker_descriptor = 3;

struct WorkerRequest {
  std::string source;
  std::string options;
  Depth depth = Depth::binary;
  Route route = Route::source;
  std::string spirv;                 // For Route::spirv.
  std::vector<LaunchPlan> launches;  // Every kernel is made, but only these are run.
  bool read_back = false;
  unsigned builders = 1;     // As in Load.
  std::string link_options;  // For Route::link.
  std::string only_kernel;   // If set, no other is made.
};

struct AddressRange {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;  // Past the last byte.
};

struct WorkerResult {
  std::string failed_call;  // The first that failed, as "clBuildProgram"; empty on success.
  int error_code = 0;
  std::string error_name;  // "CL_BUILD_PROGRAM_FAILURE"
  // The stage of that call, or else the last stage of the requested depth. The stage reports go
  // further, since a worker always cleans up under `release`.
  Stage stage = Stage::context;
  std::string log;
  bool guards_damaged = false;  // A kernel wrote just outside a buffer, without faulting.
  // One line for each listed kernel that was not run, as its launch is past a limit of the device.
  std::vector<std::string> not_run;
  std::map<std::string, std::string> buffers;  // As in Outcome.
  std::map<std::string, std::string> printed;  // As in Outcome.
};

struct WorkerReport {
  enum class Kind { ready, stage, guards, result };

  Kind kind = Kind::ready;
  int pid = 0;                   // The worker's own, which under a wrapper may not be the child's.
  Stage stage = Stage::context;  // For `stage`.
  std::string kernel;            // For `stage`: the one that is about to be launched, if one is.
  // For `guards`, sent before each launch on a CPU device: the inaccessible memory around that
  // launch's buffers. A fault there is an out-of-bounds access by the running kernel.
  std::vector<AddressRange> guards;
  WorkerResult result;  // For `result`.
};

std::string encode(const WorkerRequest& request);
std::string encode(const WorkerReport& report);
// These throw Error for a malformed message, which a worker with a corrupt heap might send.
WorkerRequest decode_request(std::string_view message);
WorkerReport decode_report(std::string_view message);

}  // namespace clstress
