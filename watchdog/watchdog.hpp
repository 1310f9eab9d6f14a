// Runs one case on one target and says what happened.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "core/clock.hpp"
#include "core/kernel_signature.hpp"
#include "core/outcome.hpp"
#include "core/target.hpp"
#include "watchdog/coverage.hpp"

namespace clstress {

struct Job {
  TestCase test;
  Depth depth = Depth::binary;
  // For a launch. Kernels that the driver makes and this does not list are made but not run.
  std::vector<KernelSignature> kernels;
  // Where `#include "beside.h"` is looked for; empty for a self-contained case.
  std::filesystem::path folder;
  Limits limits;
  double deadline = never;  // By steady_now().
  bool read_back = false;   // Fill the outcome's `buffers` (written images too) and `printed`.
};

enum class Restarts {
  fresh,
  // Workers are forked from a server that has built a small kernel, which takes milliseconds. Their
  // outcomes are all `warm`, so use this for searching, never for confirming. A target that cannot
  // be forked (a GPU, a wrapper, no ptrace) gets fresh workers.
  forked,
};

// Keeps a worker running from one job to the next, and replaces it when it dies or has leaked. An
// offline compiler gets a process for each job. One thread must create, use and destroy a Watchdog;
// each thread may have its own.
class Watchdog {
 public:
  // With `coverage`, which must outlive this, outcomes list the sites that it had not yet seen.
  explicit Watchdog(Target target, Coverage* coverage = nullptr,
                    Restarts restarts = Restarts::fresh);
  ~Watchdog();

  const Target& target() const;

  // A job whose worker is killed from outside is tried up to three times. Throws Interrupted on
  // Ctrl-C or at the job's deadline, TemporaryFolderError when a failure may be due to TMPDIR, and
  // Error when the target cannot be used at all or does not support the job's route.
  Outcome run(const Job& job);
  // The next job gets a worker that has run no case.
  void retire();

  // False for an offline compiler, and for a device whose launches succeed but leave the buffers
  // as they were, as behind a stub kernel driver. The first call builds and launches a one-line
  // kernel, so ask only when a result looks wrong. Throws as run() does.
  bool executes_kernels(double deadline = never);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace clstress
