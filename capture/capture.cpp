#include "capture/capture.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "capture/application.hpp"
#include "capture/launch_saving.hpp"
#include "capture/listener.hpp"
#include "core/files.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "watchdog/supervision/verdict.hpp"

namespace clstress::capture {
namespace {

constexpr double grace_seconds = 2;

void serve_until_exit(Listener& listener, Application& application) {
  double message_due = never;
  while (application.is_running() && interrupt_signal() == 0) {
    listener.serve(0.02);
    if (application.status() && message_due == never) message_due = steady_now() + grace_seconds;
    if (message_due > 0 && steady_now() > message_due) {
      log::info("Waiting for the processes that the application left running; Ctrl-C ends them.");
      message_due = 0;
    }
  }
  for (const Stopwatch watch; listener.serve(0) && watch.seconds() < grace_seconds;) {
  }
}

void terminate_application(Listener& listener, Application& application) {
  application.send(SIGTERM);
  for (const Stopwatch watch; application.is_running() && watch.seconds() < grace_seconds;) {
    listener.serve(0.02);
  }
}

// A shell in between exits with 128 + its child's signal.
bool ended_by_a_fault(int status) {
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
  return std::ranges::count(std::array{SIGSEGV, SIGABRT, SIGBUS, SIGILL, SIGFPE, SIGTRAP}, signal);
}

std::vector<Suspect> suspects_among(const std::vector<Call>& calls, bool in_call,
                                    Devices& devices) {
  std::vector<Suspect> suspects;
  for (const Call& call : calls) {
    const bool has_case = call.launch != nullptr && !call.launch->file.empty();
    suspects.push_back({has_case ? call.launch->file : call.program.file, call.name, in_call,
                        call.seconds, contains(call.name, "Kernel") ? Depth::launch : Depth::binary,
                        devices.name_for(call.program)});
  }
  return suspects;
}

}  // namespace

Recording record(const std::vector<std::string>& words, const fs::path& folder,
                 const LaunchLimits& limits, int output) {
  Recorder recorder(folder);
  LaunchRecorder launches(limits);
  Listener listener(recorder, launches);
  std::vector<Call> unfinished;
  std::optional<int> status;
  {
    Application application({.words = words,
                             .environment = variables_for_application(listener.folder()),
                             .descriptors = {{1, output}}});
    serve_until_exit(listener, application);
    unfinished = listener.unfinished_calls();
    status = application.status();
    terminate_application(listener, application);
  }

  // Ctrl-C is how a user ends many applications, so only a second one gives up their launches.
  const int interrupt = take_interrupt_signal();
  Recording recording{.cases = {recorder.files.begin(), recorder.files.end()},
                      .variables = driver_variables(listener.variables),
                      .without_source = recorder.without_source,
                      .interrupted = interrupt != 0,
                      .layer_was_loaded = listener.layer_was_loaded,
                      .failure = recorder.failure};
  Devices devices;
  save_launches(launches.launches, launches_folder(folder), devices, recording);
  recording.suspects = suspects_among(unfinished, true, devices);
  if (interrupt != 0) std::raise(interrupt);
  if (!status) return recording;
  if (WIFEXITED(*status)) {
    recording.exit_code = WEXITSTATUS(*status);
  } else {
    recording.signal = signal_name(WTERMSIG(*status));
  }
  // A driver that compiles at launch may do so in a thread of its own, after the call.
  if (unfinished.empty() && listener.last_launch && ended_by_a_fault(*status)) {
    recording.suspects = suspects_among({*listener.last_launch}, false, devices);
  }
  return recording;
}

}  // namespace clstress::capture
