#include "watchdog/supervision/conversation.hpp"

#include "core/error.hpp"

namespace clstress {

Observation Conversation::exchange(const Limits& limits, double deadline, std::string_view request,
                                   WorkerAccount& account) {
  account = {};
  return subject_->watch({.limits = limits,
                          .deadline = deadline,
                          .begin = [&] { return request.empty() || channel_.send(request); },
                          .is_done = [&] { return read_reports(account); },
                          .channel = channel_.fd()});
}

bool Conversation::read_reports(WorkerAccount& account) {
  if (!channel_.fill()) subject_->close_channel();
  while (const std::optional<std::string> message = channel_.take()) {
    try {
      if (follow(decode_report(*message), account)) return true;
    } catch (const Error&) {
      return true;  // With neither a result nor a death, this counts as a crash.
    }
  }
  return false;
}

// True for the last report of an exchange.
bool Conversation::follow(WorkerReport report, WorkerAccount& account) {
  worker_ = report.pid;
  subject_->set_main_process(worker_);
  switch (report.kind) {
    case WorkerReport::Kind::ready: account.ready = true; return true;
    case WorkerReport::Kind::result: account.result = std::move(report.result); return true;
    case WorkerReport::Kind::guards: account.guards = std::move(report.guards); break;
    case WorkerReport::Kind::stage:
      account.stage = report.stage;
      if (report.stage == Stage::launch) account.kernel = report.kernel;
      account.launched |= report.stage == Stage::launch;
      subject_->enter_stage(report.stage);
      break;
  }
  return false;
}

}  // namespace clstress
