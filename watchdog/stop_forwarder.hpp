// Stops every descendant while this process is stopped, and continues them with it.
//
// Workers have their own process groups, so Ctrl-Z does not reach them, and a stopped watchdog
// cannot enforce their limits. SIGSTOP cannot be caught, so a helper process polls our state.
#pragma once

#include <sys/types.h>

namespace clstress {

class StopForwarder {
 public:
  // Forks, so the process must have only one thread.
  StopForwarder();
  StopForwarder(const StopForwarder&) = delete;
  StopForwarder& operator=(const StopForwarder&) = delete;
  ~StopForwarder();

 private:
  pid_t helper_;
};

}  // namespace clstress
