#include "capture/capture.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "capture/application.hpp"
#include "capture/layer/protocol.h"
#include "capture/listener.hpp"
#include "core/files.hpp"
#include "core/installation.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "watchdog/discovery/probe.hpp"
#include "watchdog/supervision/verdict.hpp"

namespace clstress::capture {
namespace {

constexpr double grace_seconds = 2;

// Ours comes first, which puts it next to the driver. ocl-icd truncates the variable at the first
// colon, so child processes inherit only the first layer.
std::string layers_with_ours() {
  const std::string ours = helper_path("libclstress-capture.so");
  const char* others = std::getenv("OPENCL_LAYERS");
  return others != nullptr && *others != 0 ? ours + ":" + others : ours;
}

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

// The device's name among the installed targets, or else the path of its driver.
std::string target_of(const RecordedProgram& program) {
  if (program.library.empty() || interrupt_signal() != 0) return program.library;
  for (const Target& target : devices_in(probe_drivers(installed_drivers({}), {}))) {
    std::error_code ignored;
    if (target.device == trim(program.device) &&
        fs::equivalent(target.library, program.library, ignored)) {
      return target.name;
    }
  }
  return program.library;
}

std::vector<Suspect> suspects_among(const std::vector<Call>& calls, bool in_call) {
  std::vector<Suspect> suspects;
  std::map<std::string, std::string> targets;
  for (const auto& [name, process, program, seconds] : calls) {
    const auto [target, is_new] = targets.try_emplace(program.library + program.device);
    if (is_new) target->second = target_of(program);
    suspects.push_back({program.file, name, in_call, seconds,
                        contains(name, "Kernel") ? Depth::launch : Depth::binary, target->second});
  }
  return suspects;
}

}  // namespace

Recording record(const std::vector<std::string>& words, const fs::path& folder, int output) {
  Recorder recorder(folder);
  Listener listener(recorder);
  std::vector<Call> unfinished;
  std::optional<int> status;
  {
    Application application({.words = words,
                             .environment = {{"OPENCL_LAYERS", layers_with_ours()},
                                             {CAPTURE_FOLDER_VARIABLE, listener.folder()}},
                             .descriptors = {{1, output}}});
    serve_until_exit(listener, application);
    unfinished = listener.unfinished_calls();
    status = application.status();
    terminate_application(listener, application);
  }

  Recording recording{.cases = {recorder.files.begin(), recorder.files.end()},
                      .without_source = recorder.without_source,
                      .interrupted = interrupt_signal() != 0,
                      .layer_was_loaded = listener.layer_was_loaded,
                      .suspects = suspects_among(unfinished, true),
                      .failure = recorder.failure};
  if (!status) return recording;
  if (WIFEXITED(*status)) {
    recording.exit_code = WEXITSTATUS(*status);
  } else {
    recording.signal = signal_name(WTERMSIG(*status));
  }
  // A driver that compiles at launch may do so in a thread of its own, after the call.
  if (unfinished.empty() && listener.last_launch && ended_by_a_fault(*status)) {
    recording.suspects = suspects_among({*listener.last_launch}, false);
  }
  return recording;
}

}  // namespace clstress::capture
