// One process tree that takes jobs: a warm worker, or an offline compiler's single run.
#pragma once

#include <memory>
#include <optional>

#include "core/scratch.hpp"
#include "watchdog/supervision/include_folders.hpp"
#include "watchdog/supervision/runner_options.hpp"
#include "watchdog/supervision/supervised_process.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress {

// The target and the options must outlive it.
class Runner {
 public:
  Runner(const Target& target, RunnerOptions& runner_options)
      : target_(target), options_(runner_options) {}
  virtual ~Runner() = default;

  // After an exception it can only be stopped.
  virtual Outcome run(const Job& job) = 0;
  virtual bool can_take_another() const = 0;
  // Ends the worker and keeps the fork server. False if there is none: the runner must be stopped.
  virtual bool renew() { return false; }
  const ScratchFolder& folder() const { return folder_; }
  bool has_started() const { return process_.has_value(); }
  bool is_traced() const { return process_ && process_->traced(); }
  // False when a process outlives SIGKILL.
  bool stop() { return !process_ || process_->stop(); }

 protected:
  void start(Invocation invocation);

  const Target& target_;
  RunnerOptions& options_;
  ScratchFolder folder_;
  FolderLinks links_{folder_.path()};
  std::optional<SupervisedProcess> process_;
};

std::unique_ptr<Runner> make_worker_runner(const Target& target, RunnerOptions& runner_options);
std::unique_ptr<Runner> make_offline_runner(const Target& target, RunnerOptions& runner_options);

}  // namespace clstress
