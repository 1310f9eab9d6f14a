// Runs an offline compiler on one case.
#include <sys/wait.h>

#include <algorithm>

#include "core/files.hpp"
#include "core/spirv.hpp"
#include "watchdog/invocation.hpp"
#include "watchdog/supervision/error_patterns.hpp"
#include "watchdog/supervision/output_validation.hpp"
#include "watchdog/supervision/runner.hpp"
#include "watchdog/supervision/verdict.hpp"

namespace clstress {
namespace {

// Shells, `env` and the dynamic linker exit with 126 or 127 when they cannot run a program.
bool could_not_run(const Observation& seen) {
  return seen.death && WIFEXITED(seen.death->status) &&
         (WEXITSTATUS(seen.death->status) == 126 || WEXITSTATUS(seen.death->status) == 127);
}

bool remove_machine_verifier(std::vector<std::string>& words) {
  const std::array<std::string, 2> flags{"-mllvm", "-verify-machineinstrs"};
  const auto found = std::ranges::search(words, flags);
  words.erase(found.begin(), found.end());
  return !found.empty();
}

class OfflineRunner : public Runner {
 public:
  using Runner::Runner;

  Outcome run(const Job& job) override {
    if (job.test.route != Route::source) {
      throw Error("{} is an offline compiler and has no route '{}'; choose a device with -t",
                  target_.name, name_of(job.test.route));
    }
    if (is_spirv(job.test.source)) {
      return {.verdict = Verdict::error,
              .reason = Reason::api,
              .stage = Stage::compile,
              .message = "the module is SPIR-V, and offline compilers are given only OpenCL C"};
    }
    const fs::path kernel = folder_.path() / "kernel.cl";
    write_file(kernel, job.test.source, Durability::cached);
    if (options_.breakpoints) options_.breakpoints->arm_every_program(folder_.path());
    const Stopwatch clock;
    Invocation invocation =
        offline_invocation(target_, folder_.path(), kernel, links_.options_for(job));
    Outcome outcome = compile(invocation, job);
    // The verifier's time and memory are not the compiler's.
    if (is_runaway(outcome) && remove_machine_verifier(invocation.words) && stop()) {
      outcome = compile(invocation, job);
    }
    if (outcome.verdict == Verdict::success) {
      validate_output(target_, folder_.path(), job.limits, outcome);
    }
    outcome.seconds = clock.seconds();
    links_.restore_paths(outcome);
    return outcome;
  }

  bool can_take_another() const override { return false; }

 private:
  Outcome compile(const Invocation& invocation, const Job& job) {
    start(invocation);
    const Observation seen = process_->watch({.limits = job.limits, .deadline = job.deadline});
    if (could_not_run(seen)) {
      throw Error("cannot run {}: {}; check its command", target_.name,
                  failure_reason(seen.output));
    }
    return offline_outcome(seen, target_, job.test);
  }
};

}  // namespace

std::unique_ptr<Runner> make_offline_runner(const Target& target, RunnerOptions& runner_options) {
  return std::make_unique<OfflineRunner>(target, runner_options);
}

}  // namespace clstress
