// A warm worker that runs no case itself, so that a copy of it can replace each that dies.
#pragma once

#include <optional>

#include "watchdog/supervision/conversation.hpp"

namespace clstress {

// A small valid kernel, for a driver to load all that it loads on first use.
WorkerRequest warm_up_request(Depth depth);

// False for a process that holds a device, a connection or shared memory, which its copies would
// have to share.
bool can_be_copied(pid_t process);

class WorkerTemplate {
 public:
  // The worker is the subject's root.
  WorkerTemplate(Subject& subject, Conversation worker)
      : subject_(subject), worker_(std::move(worker)) {}

  // When either fails, the subject can only be stopped.
  bool freeze(const Limits& limits, double deadline);
  // The copy is about to report `ready`.
  Conversation order_copy();

 private:
  Subject& subject_;
  Conversation worker_;
  std::uint32_t threads_ = 0;
};

}  // namespace clstress
