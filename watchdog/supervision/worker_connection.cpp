#include "watchdog/supervision/worker_connection.hpp"

#include "core/error.hpp"

namespace clstress {

Observation WorkerConnection::exchange(const Limits& limits, double deadline,
                                       std::string_view request, WorkerProgress& progress) {
  progress = {};
  return process_->watch({.limits = limits,
                          .deadline = deadline,
                          .begin = [&] { return request.empty() || channel_.send(request); },
                          .is_done = [&] { return read_reports(progress); },
                          .channel = channel_.fd()});
}

bool WorkerConnection::read_reports(WorkerProgress& progress) {
  if (!channel_.fill()) process_->close_channel();
  while (const std::optional<std::string> message = channel_.take()) {
    try {
      if (follow(decode_report(*message), progress)) return true;
    } catch (const Error&) {
      return true;  // With neither a result nor a death, this counts as a crash.
    }
  }
  return false;
}

// True for the last report of an exchange.
bool WorkerConnection::follow(WorkerReport report, WorkerProgress& progress) {
  if (worker_ == 0) worker_ = process_->process_known_as(report.pid);
  process_->set_main_process(worker_);
  switch (report.kind) {
    case WorkerReport::Kind::ready: progress.ready = true; return true;
    case WorkerReport::Kind::result: progress.result = std::move(report.result); return true;
    case WorkerReport::Kind::guards: progress.guards = std::move(report.guards); break;
    case WorkerReport::Kind::stage:
      progress.stage = report.stage;
      if (report.stage == Stage::launch) progress.kernel = report.kernel;
      progress.launched |= report.stage == Stage::launch;
      process_->enter_stage(report.stage);
      break;
  }
  return false;
}

}  // namespace clstress
