// The watchdog's side of the protocol, with one worker.
#pragma once

#include <string_view>

#include "core/channel.hpp"
#include "watchdog/supervision/verdict.hpp"

namespace clstress {

class Conversation {
 public:
  Conversation(Subject& subject, Descriptor socket)
      : subject_(&subject), channel_(std::move(socket)) {}

  // Sends the request, if there is one, and follows the worker until it has answered or failed.
  Observation exchange(const Limits& limits, double deadline, std::string_view request,
                       WorkerAccount& account);

  pid_t worker() const { return worker_; }  // 0 until it has said something.
  int socket() const { return channel_.fd(); }

 private:
  bool read_reports(WorkerAccount& account);
  bool follow(WorkerReport report, WorkerAccount& account);

  Subject* subject_;
  Channel channel_;
  pid_t worker_ = 0;
};

}  // namespace clstress
