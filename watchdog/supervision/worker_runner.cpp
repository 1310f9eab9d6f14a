// Starts a worker, gives it one job after another, and knows when it should be replaced.
#include <algorithm>

#include "core/files.hpp"
#include "core/log.hpp"
#include "core/words.hpp"
#include "watchdog/invocation.hpp"
#include "watchdog/spirv.hpp"
#include "watchdog/supervision/messages.hpp"
#include "watchdog/supervision/runner.hpp"
#include "watchdog/supervision/wear.hpp"
#include "watchdog/supervision/worker_template.hpp"

namespace clstress {
namespace {

// A limit that suits a warm build may be less than loading a driver takes.
constexpr double least_seconds_to_start = 5;

constexpr unsigned jobs_between_inspections = 100;

WorkerRequest request_for(const Job& job, std::string options) {
  WorkerRequest request{.source = job.test.source,
                        .options = std::move(options),
                        .depth = job.depth,
                        .route = job.test.route,
                        .read_back = job.read_back,
                        .builders = job.test.launch.load.value_or(Load{}).builders};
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
  // Before its channel closes, or the worker would exit and be asked for its stack.
  ~WorkerRunner() override { stop(); }

  Outcome run(const Job& job) override {
    WorkerRequest request = request_for(job, links_.options_for(job));
    if (request.route == Route::spirv) {
      Translation translation = translate(target_, job);
      if (translation.status != Translation::Status::translated) return untranslated(translation);
      request.spirv = std::move(translation.spirv);
    }
    if (!worker_) {
      if (std::optional<Outcome> failure = get_worker(job)) return *failure;
    }
    const Stopwatch clock;
    const Observation seen = worker_->exchange(job.limits, job.deadline, encode(request), account_);
    Outcome outcome = device_outcome(seen, account_, target_, job.test);
    outcome.seconds = clock.seconds();
    if (account_.result) {
      outcome.buffers = std::move(account_.result->buffers);
      outcome.printed = std::move(account_.result->printed);
    }
    outcome.warm = jobs_++ > 0 || template_.has_value();
    links_.restore_paths(outcome);
    spent_ = is_damaged(outcome, account_) || leaks_->has_leaked(seen.usage, job.limits);
    if (jobs_ % jobs_between_inspections == 0 && is_littered(folder_.path())) {
      spent_ = true;
      template_.reset();
    }
    return outcome;
  }

  bool can_take_another() const override { return worker_ && !spent_ && subject_->alive(); }

  bool renew() override {
    if (!template_ || !subject_->stop_copies()) return false;
    worker_.reset();
    return true;
  }

 private:
  // Nothing when a worker is ready; otherwise how the driver crashed or hung.
  std::optional<Outcome> get_worker(const Job& job) {
    const Limits limits{std::max(job.limits.timeout, least_seconds_to_start), job.limits.memory};
    if (template_ && take_copy(limits, job.deadline)) return std::nullopt;
    if (std::optional<Outcome> failure = start_worker(job, limits)) return failure;
    const bool as_template = observers_.use_copies && subject_->traced();
    if (as_template && !warm_up(job, limits)) return do_without_copies(job);
    // Only now, as what the driver does to get ready is no case's doing.
    if (observers_.breakpoints && subject_->traces(worker_->worker())) {
      observers_.breakpoints->arm(worker_->worker(), folder_.path());
    }
    if (!as_template) return std::nullopt;
    const bool works =
        template_.emplace(*subject_, std::move(*worker_)).freeze(limits, job.deadline) &&
        take_copy(limits, job.deadline);
    return works ? std::nullopt : do_without_copies(job);
  }

  std::optional<Outcome> do_without_copies(const Job& job) {
    log::debug("workers of {} cannot be copied, so each starts afresh", target_.name);
    observers_.use_copies = false;
    template_.reset();
    return get_worker(job);
  }

  std::optional<Outcome> start_worker(const Job& job, const Limits& limits) {
    const Stopwatch clock;
    template_.reset();
    jobs_ = 0;
    auto [ours, theirs] = make_socket_pair();
    Invocation invocation = worker_invocation(target_, folder_.path());
    invocation.descriptors[worker_descriptor] = theirs.get();
    start(std::move(invocation));
    theirs.close();

    const Observation seen = greet({*subject_, std::move(ours)}, limits, job.deadline);
    if (account_.ready) return std::nullopt;
    if (account_.result || worker_->worker() == 0) {
      const std::string cause =
          account_.result ? failed_call_text(*account_.result) : first_complaint(seen.output);
      throw Error("cannot use {}: {}; run `clstress doctor`", target_.name,
                  cause.empty() ? "its worker did not start" : cause);
    }
    Outcome outcome = device_outcome(seen, account_, target_, job.test);
    outcome.seconds = clock.seconds();
    return outcome;
  }

  bool warm_up(const Job& job, const Limits& limits) {
    const Limits ample{std::max(limits.timeout, Limits{}.timeout), limits.memory};
    worker_->exchange(ample, job.deadline, encode(warm_up_request(job.depth)), account_);
    return account_.result && account_.result->failed_call.empty() &&
           can_be_copied(worker_->worker());
  }

  bool take_copy(const Limits& limits, double deadline) {
    greet(template_->order_copy(), limits, deadline);
    return account_.ready;
  }

  Observation greet(Conversation worker, const Limits& limits, double deadline) {
    spent_ = true;
    Observation seen = worker_.emplace(std::move(worker)).exchange(limits, deadline, {}, account_);
    spent_ = !account_.ready;
    leaks_.emplace(worker_->worker(), seen.usage, template_.has_value());
    return seen;
  }

  std::optional<WorkerTemplate> template_;
  std::optional<Conversation> worker_;
  std::optional<LeakGauge> leaks_;
  WorkerAccount account_;
  bool spent_ = false;
  unsigned jobs_ = 0;
};

}  // namespace

std::unique_ptr<Runner> make_worker_runner(const Target& target, Observers& observers) {
  return std::make_unique<WorkerRunner>(target, observers);
}

}  // namespace clstress
