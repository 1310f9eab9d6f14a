// The application under capture, with every process that it starts.
#pragma once

#include <optional>

#include "core/process.hpp"

namespace clstress::capture {

// It shares our terminal and process group, as if the shell had started it. We reap any child, its
// orphans included, so this process must have no other children meanwhile.
class Application {
 public:
  explicit Application(Invocation invocation);
  Application(const Application&) = delete;
  Application& operator=(const Application&) = delete;
  ~Application();

  pid_t pid() const { return pid_; }
  // Collects those that have ended. False once none is left.
  bool is_running();
  // To every process that is left.
  void send(int signal) const;
  // The wait status of the first process, once it has ended.
  std::optional<int> status() const { return status_; }

 private:
  pid_t pid_ = -1;
  std::optional<int> status_;
};

}  // namespace clstress::capture
