// Turns the observations of a job into its Outcome.
#pragma once

#include <optional>
#include <vector>

#include "core/outcome.hpp"
#include "core/target.hpp"
#include "watchdog/protocol.hpp"
#include "watchdog/supervision/supervised_process.hpp"

namespace clstress {

// What a worker has reported about the current job.
struct WorkerProgress {
  Stage stage = Stage::context;
  std::string kernel;  // The last to be launched.
  bool ready = false;
  bool launched = false;
  std::vector<AddressRange> guards;
  std::optional<WorkerResult> result;
};

std::string signal_name(int signal);  // "SIGSEGV"
std::string failed_call_text(const WorkerResult& result);

Outcome device_outcome(const Observation& seen, const WorkerProgress& progress,
                       const Target& target, const TestCase& test);
Outcome offline_outcome(const Observation& seen, const Target& target, const TestCase& test);

}  // namespace clstress
