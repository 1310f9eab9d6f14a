// Coverage of a driver that was not built for it: a breakpoint on every site that has not been
// reached, removed when it is. One object serves all the processes of a Watchdog, in turn.
#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>
#include <vector>

#include "watchdog/breakpoints/armed_process.hpp"
#include "watchdog/coverage.hpp"
#include "watchdog/tracing/tracer.hpp"

namespace clstress {

class Breakpoints : public Instrument {
 public:
#ifdef __x86_64__
  static constexpr bool fit_this_processor = true;
#else
  static constexpr bool fit_this_processor = false;
#endif

  // Before a job: arms what `coverage` lacks, and nothing else.
  void follow(const Coverage& coverage);
  // After it: the sites that it reached, which are added to `coverage`.
  std::vector<Site> collect(Coverage& coverage);

  // Arms a traced worker, and so its forks, but not the programs that it runs. `folder` is its own.
  void arm(pid_t worker, const std::filesystem::path& folder);
  // Arms every program from its first instruction.
  void arm_every_program(const std::filesystem::path& folder);
  bool has_armed_any() const { return has_armed_any_; }

  void on_fork(pid_t parent, pid_t child) override;
  void on_exec(pid_t process) override;
  void on_end(pid_t process) override;
  bool on_trap(pid_t process, pid_t thread) override;
  double take_overhead() override;

 private:
  void look_for_modules(ArmedProcess& process);
  void apply(const CodePatch& patch);

  std::mutex mutex_;  // A driver's threads may trap between jobs too.
  DriverCode code_;
  std::map<pid_t, ArmedProcess> processes_;
  std::string programs_folder_;
  std::vector<Site> reached_;
  std::atomic<bool> has_armed_any_ = false;
  std::atomic<unsigned> traps_ = 0;
};

}  // namespace clstress
