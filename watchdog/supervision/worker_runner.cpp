// Starts a worker, gives it one job after another, and knows when it should be replaced.
#include <algorithm>

#include "core/channel.hpp"
#include "core/files.hpp"
#include "core/words.hpp"
#include "watchdog/invocation.hpp"
#include "watchdog/spirv.hpp"
#include "watchdog/supervision/messages.hpp"
#include "watchdog/supervision/runner.hpp"
#include "watchdog/supervision/verdict.hpp"

namespace clstress {
namespace {

// A limit that suits a warm build may be less than loading a driver takes.
constexpr double least_seconds_to_start = 5;

constexpr std::uint64_t most_leaked_memory = 512 << 20;
constexpr std::uint64_t most_folder_bytes = 128 << 20;
constexpr std::ptrdiff_t most_memory_maps = 16'000;  // A quarter of what Linux allows.
constexpr unsigned jobs_between_inspections = 100;

std::uint64_t folder_bytes(const fs::path& folder) {
  constexpr std::uint64_t block = 4096;
  std::uint64_t bytes = 0;
  std::error_code changed;
  for (fs::recursive_directory_iterator entry(folder, changed);
       entry != fs::recursive_directory_iterator(); entry.increment(changed)) {
    std::error_code no_file;
    const std::uint64_t size = entry->file_size(no_file);
    bytes += block + (no_file ? 0 : size);
  }
  return bytes;
}

WorkerRequest request_for(const Job& job, std::string options) {
  WorkerRequest request{.source = job.test.source,
                        .options = std::move(options),
                        .depth = job.depth,
                        .route = job.test.route,
                        .read_back = job.read_back};
  if (job.depth == Depth::launch) {
    for (const KernelSignature& kernel : job.kernels) {
      request.launches.push_back(plan_launch(kernel, job.test.launch));
    }
  }
  return request;
}

Translation translate(const Target& target, const Job& job) {
  const std::string options =
      options_with_includes(job, [](const fs::path& folder) { return option_line({folder}); });
  return translate_to_spirv(target, job.test.source, options, job.limits);
}

// The driver never saw the case, so this is never a finding.
Outcome untranslated(const Translation& translation) {
  const bool refused = translation.status == Translation::Status::refused;
  return {.verdict = Verdict::error,
          .reason = refused ? Reason::diagnostic : Reason::api,
          .stage = Stage::compile,
          .log = translation.log,
          .message = refused ? first_complaint(translation.log)
                             : "the case could not be translated to SPIR-V"};
}

class WorkerRunner : public Runner {
 public:
  using Runner::Runner;

  Outcome run(const Job& job) override {
    WorkerRequest request = request_for(job, links_.options_for(job));
    if (request.route == Route::spirv) {
      Translation translation = translate(target_, job);
      if (translation.status != Translation::Status::translated) return untranslated(translation);
      request.spirv = std::move(translation.spirv);
    }
    if (!subject_) {
      if (std::optional<Outcome> failure = start_worker(job)) return *failure;
    }
    const Stopwatch clock;
    const Observation seen = converse(job.limits, job.deadline, encode(request));
    Outcome outcome = device_outcome(seen, account_, target_, job.test);
    outcome.seconds = clock.seconds();
    outcome.warm = jobs_++ > 0;
    if (account_.result) outcome.buffers = std::move(account_.result->buffers);
    links_.restore_paths(outcome);
    spent_ = is_damaged(outcome) || has_leaked(seen.usage, job.limits);
    return outcome;
  }

  bool can_take_another() const override { return !spent_ && subject_ && subject_->alive(); }

 private:
  // Nothing when the worker is ready; otherwise how the driver crashed or hung.
  std::optional<Outcome> start_worker(const Job& job) {
    const Stopwatch clock;
    auto [ours, theirs] = make_socket_pair();
    channel_ = Channel(std::move(ours));
    Invocation invocation = worker_invocation(target_, folder_.path());
    invocation.descriptors[worker_descriptor] = theirs.get();
    start(std::move(invocation));
    theirs.close();

    const Limits limits{std::max(job.limits.timeout, least_seconds_to_start), job.limits.memory};
    const Observation seen = converse(limits, job.deadline, {});
    own_processes_ = seen.usage.processes.size();
    if (ready_) {
      // Only now, as what the driver does to make a context is no case's doing.
      if (observers_.breakpoints && subject_->traces(pid_))
        observers_.breakpoints->arm(pid_, folder_.path());
      return std::nullopt;
    }
    spent_ = true;
    if (account_.result || pid_ == 0) {
      const std::string cause =
          account_.result ? failed_call_text(*account_.result) : first_complaint(seen.output);
      throw Error("cannot use {}: {}; run `clstress doctor`", target_.name,
                  cause.empty() ? "its worker did not start" : cause);
    }
    Outcome outcome = device_outcome(seen, account_, target_, job.test);
    outcome.seconds = clock.seconds();
    return outcome;
  }

  // Sends the request, if there is one, and follows the worker until it has answered.
  Observation converse(const Limits& limits, double deadline, const std::string& request) {
    account_ = {};
    return subject_->watch({.limits = limits,
                            .deadline = deadline,
                            .begin =
                                [&] {
                                  if (!request.empty()) channel_.send(request);
                                },
                            .is_done = [this] { return read_reports(); },
                            .channel = channel_.fd()});
  }

  bool read_reports() {
    if (!channel_.fill()) subject_->close_channel();
    while (const std::optional<std::string> message = channel_.take()) {
      try {
        if (follow(decode_report(*message))) return true;
      } catch (const Error&) {
        return true;  // With neither a result nor a death, this counts as a crash.
      }
    }
    return false;
  }

  // True for the last report of an exchange.
  bool follow(WorkerReport report) {
    pid_ = report.pid;
    subject_->set_main_process(pid_);
    switch (report.kind) {
      case WorkerReport::Kind::ready: ready_ = true; return true;
      case WorkerReport::Kind::result: account_.result = std::move(report.result); return true;
      case WorkerReport::Kind::guards: account_.guards = std::move(report.guards); break;
      case WorkerReport::Kind::stage:
        account_.stage = report.stage;
        account_.launched |= report.stage == Stage::launch;
        subject_->enter_stage();
        break;
    }
    return false;
  }

  bool is_damaged(const Outcome& outcome) const {
    if (outcome.verdict == Verdict::crash || outcome.verdict == Verdict::hang) return true;
    if (outcome.reason == Reason::internal || account_.result->guards_damaged) return true;
    return account_.launched && outcome.verdict != Verdict::success;
  }

  bool has_leaked(const TreeUsage& usage, const Limits& limits) {
    // What a lingering child uses would be charged to the next job.
    if (usage.processes.size() > own_processes_) return true;
    if (jobs_ == 1) settled_memory_ = usage.resident_bytes;
    if (usage.resident_bytes > settled_memory_ + std::min(most_leaked_memory, limits.memory / 8)) {
      return true;
    }
    return jobs_ % jobs_between_inspections == 0 &&
           (std::ranges::count(read_proc(pid_, "maps"), '\n') > most_memory_maps ||
            folder_bytes(folder_.path()) > most_folder_bytes);
  }

  Channel channel_;
  WorkerAccount account_;
  pid_t pid_ = 0;
  bool ready_ = false;
  bool spent_ = false;
  unsigned jobs_ = 0;
  std::size_t own_processes_ = 0;
  std::uint64_t settled_memory_ = 0;
};

}  // namespace

std::unique_ptr<Runner> make_worker_runner(const Target& target, Observers& observers) {
  return std::make_unique<WorkerRunner>(target, observers);
}

}  // namespace clstress
