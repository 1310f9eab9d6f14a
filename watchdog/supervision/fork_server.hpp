// The watchdog's end of watchdog/fork_request.hpp.
#pragma once

#include <optional>

#include "watchdog/supervision/worker_connection.hpp"

namespace clstress {

// A small valid kernel that makes a driver load everything that it loads on first use.
WorkerRequest warm_up_request(Depth depth);

// False for a process that holds a device, a socket or shared memory, which its forks would share.
bool can_be_forked(pid_t process);

class ForkServer {
 public:
  // The worker is the root of `process`.
  ForkServer(SupervisedProcess& process, WorkerConnection worker)
      : process_(process), worker_(std::move(worker)) {}

  // If this fails, the process must be stopped.
  bool freeze(const Limits& limits, double deadline);
  // The new worker's first report is `ready`.
  WorkerConnection request_fork();

 private:
  SupervisedProcess& process_;
  WorkerConnection worker_;
  std::uint32_t threads_ = 0;
};

}  // namespace clstress
