// Child processes. No shell is ever involved.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace clstress {

struct Invocation {
  std::vector<std::string> words;  // The first is looked up on PATH.
  // Changes to our own environment; a variable with no value is removed.
  std::map<std::string, std::optional<std::string>> environment;
  std::filesystem::path directory;  // Empty for our own.
  // Maps the child's descriptor numbers to ours. Of 0, 1 and 2, those not given are /dev/null.
  std::map<int, int> descriptors;
  // Runs in the child just before exec, so it must be async-signal-safe.
  std::function<void()> before_exec;
};

// A child that leads a process group of its own. The group is killed with this object, and the
// child also when the *thread* that started it ends, however that happens.
class Process {
 public:
  Process() = default;
  explicit Process(const Invocation& invocation);  // Throws when the program cannot be started.
  Process(Process&& other) noexcept : pid_(std::exchange(other.pid_, -1)) {}
  Process& operator=(Process&& other) noexcept {
    std::swap(pid_, other.pid_);
    return *this;
  }
  ~Process() { stop(); }

  pid_t pid() const { return pid_; }
  explicit operator bool() const { return pid_ > 0; }

  bool has_ended() const;
  // Kills the group and returns the child's wait status, which is its own if it had already ended.
  int stop();
  // Hands killing and reaping to the caller.
  pid_t release() { return std::exchange(pid_, -1); }

 private:
  pid_t pid_ = -1;
};

struct Completion {
  std::optional<int> exit_code;  // None when a signal or the time limit ended it.
  std::string output;            // The first 16 MiB of stdout and stderr, unless redirected.
};

// Runs a tool to its end, or for `seconds` of wall time. Throws Interrupted on Ctrl-C.
Completion run_process(Invocation invocation, double seconds);

std::optional<std::filesystem::path> find_on_path(const std::string& program);

}  // namespace clstress
