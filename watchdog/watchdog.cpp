#include "watchdog/watchdog.hpp"

#include <optional>

#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "watchdog/supervision/runner.hpp"

namespace clstress {

struct Watchdog::State {
  Target target;
  Coverage* coverage = nullptr;
  Observers observers;
  std::unique_ptr<Runner> runner;
  bool is_stuck = false;
  std::optional<bool> executes_kernels;

  void report_sites(Outcome& outcome);
  void stop_runner();
};

void Watchdog::State::report_sites(Outcome& outcome) {
  if (coverage == nullptr) return;
  if (observers.breakpoints && observers.breakpoints->has_armed_any()) {
    outcome.sites = observers.breakpoints->collect(*coverage);
  } else if (outcome.stage != Stage::context && runner->has_started()) {
    log::warning("no coverage of {}: {}; going on without it", target.name,
                 !Breakpoints::fit_this_processor ? "it needs an x86-64 processor"
                 : !runner->is_traced()           ? "it runs without ptrace"
                                                  : "its code cannot take breakpoints");
    coverage = nullptr;
  }
}

Watchdog::Watchdog(Target target, Coverage* coverage, Restarts restarts)
    : state_(std::make_unique<State>()) {
  state_->observers.use_ptrace = may_trace(target);
  state_->observers.use_copies =
      restarts == Restarts::copied && Breakpoints::fit_this_processor && target.wrapper.empty();
  state_->coverage = coverage;
  if (coverage != nullptr && Breakpoints::fit_this_processor) {
    state_->observers.breakpoints = std::make_shared<Breakpoints>();
  }
  state_->target = std::move(target);
}

Watchdog::~Watchdog() = default;

const Target& Watchdog::target() const { return state_->target; }

Outcome Watchdog::run(const Job& job) {
  throw_if_interrupted();
  if (steady_now() >= job.deadline) throw Interrupted();
  std::unique_ptr<Runner>& runner = state_->runner;
  if (runner && !runner->can_take_another()) retire();
  if (state_->is_stuck) {
    throw Error("{} is retired: SIGKILL could not end its worker; reset the device or reboot",
                target().name);
  }
  if (!runner) {
    const auto make =
        target().kind == TargetKind::offline ? make_offline_runner : make_worker_runner;
    runner = make(target(), state_->observers);
  }
  try {
    if (state_->coverage != nullptr && state_->observers.breakpoints) {
      state_->observers.breakpoints->follow(*state_->coverage);
    }
    Outcome outcome = runner->run(job);
    state_->report_sites(outcome);
    if (!runner->can_take_another()) retire();
    return outcome;
  } catch (const std::exception&) {
    state_->stop_runner();
    throw;
  }
}

void Watchdog::retire() {
  if (state_->runner && !state_->runner->renew()) state_->stop_runner();
}

bool Watchdog::executes_kernels(double deadline) {
  if (target().kind == TargetKind::offline) return false;
  if (!state_->executes_kernels) {
    const KernelArgument out{
        .name = "out", .kind = ArgumentKind::global, .type = "int", .bytes = 4};
    const Outcome outcome =
        run({.test = {.source = "kernel void probe(global int* out) { *out = -1; }\n",
                      .launch = {.global = {1}, .arguments = {{"out", {.bytes = 4}}}}},
             .depth = Depth::launch,
             .kernels = {{.name = "probe", .arguments = {out}}},
             .deadline = deadline,
             .read_back = true});
    const auto buffer = outcome.buffers.find("probe.out");
    state_->executes_kernels = outcome.verdict != Verdict::success ||
                               buffer == outcome.buffers.end() ||
                               buffer->second == std::string(4, '\xff');
  }
  return *state_->executes_kernels;
}

void Watchdog::State::stop_runner() {
  // The outcome that led here is still returned; the next job meets the Error.
  if (!runner->stop()) {
    log::warning("SIGKILL could not end the worker of {}", target.name);
    is_stuck = true;
  }
  runner.reset();
}

}  // namespace clstress
