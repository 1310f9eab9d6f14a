#include "triage/examiner.hpp"

#include "core/text.hpp"
#include "mutators/guard.hpp"
#include "triage/encoding.hpp"
#include "triage/oracles/growth.hpp"
#include "triage/signature.hpp"

namespace clstress {
namespace {

std::optional<FindingKind> kind_of(const Outcome& outcome) {
  if (outcome.blame != Blame::driver) return std::nullopt;
  if (outcome.verdict == Verdict::crash) return FindingKind::crash;
  if (outcome.verdict == Verdict::hang) return FindingKind::hang;
  if (outcome.reason == Reason::internal) return FindingKind::internal_error;
  return std::nullopt;
}

bool may_have_run(const TestCase& test, const Outcome& outcome) {
  return outcome.stage >= Stage::launch && !is_guarded(test);
}

}  // namespace

Examiner::Examiner(const Target& target, Coverage* coverage, Restarts restarts)
    : parser_(target.dialect),
      watchdog_(target, coverage, restarts),
      advisers_(std::make_unique<oracles::Advisers>()) {}

Examiner::~Examiner() = default;

Job Examiner::job_for(const TestCase& test, const Conditions& conditions,
                      std::shared_ptr<const Program>& program) {
  Job job{.test = test,
          .depth = conditions.depth,
          .folder = conditions.folder,
          .limits = conditions.limits,
          .deadline = conditions.deadline};
  if (conditions.depth == Depth::launch && target().kind != TargetKind::offline) {
    program = parser_.parse(test, conditions.folder);
    job.kernels = program->kernels;
  }
  return job;
}

Outcome Examiner::examine(const TestCase& test, const Conditions& conditions) {
  std::shared_ptr<const Program> program;
  Job job = job_for(test, conditions, program);
  job.read_back = oracles::needs_results(test, conditions);
  oracles::Inquiry inquiry{watchdog_, parser_, *advisers_, conditions, job, program};
  if (job.read_back && !conditions.reduced_from.empty()) {
    if (std::string obstacle = oracles::obstacle_to_comparing(inquiry); !obstacle.empty()) {
      return {.hint = std::move(obstacle)};
    }
  }

  Outcome outcome = watchdog_.run(job);
  outcome.signature = signature_of(outcome, test.source);
  if (program && outcome.blame && outcome.blame != Blame::kernel && may_have_run(test, outcome)) {
    outcome.blame = settled_blame(job, *program, outcome);
  }
  outcome.kind = kind_of(outcome);
  if (outcome.reason == Reason::diagnostic) outcome.hint = encoding_hint(test.source, outcome.log);
  if (program && outcome.verdict == Verdict::success && !program->diagnosis.compiles()) {
    outcome.hint = "kernels that clstress cannot parse are not launched: " +
                   program->diagnosis.gravest(Severity::error)->located();
  }
  oracles::apply_oracles(inquiry, outcome);
  return outcome;
}

std::optional<Growth> Examiner::growth_of(const TestCase& test, const Conditions& conditions) {
  constexpr double most_seconds = 8;
  std::shared_ptr<const Program> program;
  const Job job = job_for(test, conditions, program);
  oracles::Inquiry inquiry{watchdog_, parser_, *advisers_, conditions, job, program};
  const double seconds = std::min(most_seconds, conditions.limits.timeout);
  std::optional<Growth> growth = oracles::measure_growth(inquiry, seconds);
  // A curve that ends within the limit does not explain a hang.
  if (growth && fitted_seconds(*growth, growth->full_size) < seconds) growth.reset();
  return growth;
}

Outcome Examiner::examine_fresh(const TestCase& test, const Conditions& conditions) {
  retire();
  return examine(test, conditions);
}

// A kernel that has run may have done the damage itself, wherever the failure then showed.
Blame Examiner::settled_blame(const Job& job, const Program& program, const Outcome& outcome) {
  if (outcome.signal == "SIGKILL") return Blame::unknown;
  const std::optional<bool> cleared = referee_clears(job);
  if (cleared == true) return Blame::driver;
  if (!cleared && outcome.blame == Blame::driver) return Blame::driver;

  if (const std::optional<TestCase> guarded = with_guard(job.test, program)) {
    Job idle = job;
    idle.test = *guarded;
    idle.kernels = parser_.parse(*guarded, job.folder)->kernels;
    if (signature_of(watchdog_.run(idle), guarded->source) == outcome.signature) {
      return Blame::driver;
    }
  }
  return cleared ? Blame::kernel : Blame::unknown;
}

// Whether Oclgrind runs the kernels to their end with no complaint; nothing when it cannot tell.
std::optional<bool> Examiner::referee_clears(Job job) {
  if (target().name.starts_with("oclgrind")) return std::nullopt;
  oracles::Peer* referee = advisers_->referee();
  if (referee == nullptr) return std::nullopt;
  job.test.route = Route::source;
  const Outcome said = referee->watchdog.run(job);
  if (said.blame == Blame::kernel || contains(said.output, "Invalid write") ||
      contains(said.output, "Invalid read") || contains(said.output, "divergence detected")) {
    return false;
  }
  const bool is_clean = said.verdict == Verdict::success && !contains(said.output, "FATAL");
  return is_clean ? std::optional(true) : std::nullopt;
}

}  // namespace clstress
