// One process tree that takes jobs: a warm worker, or an offline compiler's single run.
#pragma once

#include <memory>
#include <optional>

#include "core/scratch.hpp"
#include "watchdog/supervision/include_folders.hpp"
#include "watchdog/supervision/observers.hpp"
#include "watchdog/supervision/subject.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress {

// The target and the observers must outlive it.
class Runner {
 public:
  Runner(const Target& target, Observers& observers) : target_(target), observers_(observers) {}
  virtual ~Runner() = default;

  // After an exception it can only be stopped.
  virtual Outcome run(const Job& job) = 0;
  virtual bool can_take_another() const = 0;
  // Readies it for a job in a new worker, without a new start. False when it can only be stopped.
  virtual bool renew() { return false; }
  bool has_started() const { return subject_.has_value(); }
  bool is_traced() const { return subject_ && subject_->traced(); }
  // False when a process outlives SIGKILL.
  bool stop() { return !subject_ || subject_->stop(); }

 protected:
  void start(Invocation invocation);

  const Target& target_;
  Observers& observers_;
  ScratchFolder folder_;
  FolderLinks links_{folder_.path()};
  std::optional<Subject> subject_;
};

std::unique_ptr<Runner> make_worker_runner(const Target& target, Observers& observers);
std::unique_ptr<Runner> make_offline_runner(const Target& target, Observers& observers);

}  // namespace clstress
