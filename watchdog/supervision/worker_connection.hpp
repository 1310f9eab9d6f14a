// The watchdog's end of the protocol with one worker.
#pragma once

#include <string_view>

#include "core/channel.hpp"
#include "watchdog/supervision/verdict.hpp"

namespace clstress {

class WorkerConnection {
 public:
  WorkerConnection(SupervisedProcess& process, Descriptor socket)
      : process_(&process), channel_(std::move(socket)) {}

  // Sends the request, if there is one, and follows the worker until it has answered or failed.
  Observation exchange(const Limits& limits, double deadline, std::string_view request,
                       WorkerProgress& progress);

  pid_t worker() const { return worker_; }  // 0 until its first report.
  int socket() const { return channel_.fd(); }

 private:
  bool read_reports(WorkerProgress& progress);
  bool follow(WorkerReport report, WorkerProgress& progress);

  SupervisedProcess* process_;
  Channel channel_;
  pid_t worker_ = 0;
};

}  // namespace clstress
