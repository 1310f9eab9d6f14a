#include "oracles/classifier.hpp"

#include "oracles/encoding.hpp"
#include "oracles/growth.hpp"
#include "oracles/launch_blame.hpp"
#include "signatures/signature.hpp"

namespace clstress {
namespace {

std::optional<FindingKind> kind_of(const TestCase& test, const Outcome& outcome) {
  if (outcome.blame != Blame::driver) return std::nullopt;
  if (const std::optional<Load>& load = test.launch.load) {
    if (outcome.stage >= Stage::kernel || load->builders > 1) return FindingKind::launch_failure;
  }
  if (outcome.verdict == Verdict::crash) return FindingKind::crash;
  if (outcome.verdict == Verdict::hang) return FindingKind::hang;
  if (outcome.reason == Reason::internal) return FindingKind::internal_error;
  return std::nullopt;
}

}  // namespace

Conditions at_depth_of(const TestCase& test, const Target& target, Conditions conditions) {
  const bool describes_launch = test.launch != Launch{} && target.kind != TargetKind::offline;
  conditions.depth = test.depth.value_or(describes_launch ? Depth::launch : target.back_end_depth);
  conditions.run_unproved_bodies = test.depth || describes_launch;
  return conditions;
}

Classifier::Classifier(const Target& target, Coverage* coverage, Restarts restarts)
    : parser_(target.dialect),
      watchdog_(target, coverage, restarts),
      witnesses_(std::make_unique<oracles::Witnesses>()) {}

Classifier::~Classifier() = default;

Job Classifier::job_for(const TestCase& test, const Conditions& conditions,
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

Outcome Classifier::classify(const TestCase& test, const Conditions& conditions) {
  if (witnesses_->are_idle()) witnesses_ = std::make_unique<oracles::Witnesses>();
  std::shared_ptr<const Program> program;
  Job job = job_for(test, conditions, program);
  job.read_back = oracles::needs_results(test, conditions);
  oracles::Context context{watchdog_, parser_, *witnesses_, conditions, job, program};
  if (job.read_back && !conditions.reduced_from.empty()) {
    if (std::string obstacle = oracles::obstacle_to_comparing(context); !obstacle.empty()) {
      return {.hint = std::move(obstacle)};
    }
  }

  Outcome outcome = watchdog_.run(job);
  outcome.signature = signature_of(outcome, test.source);
  if (program) settle_blame(context, outcome);
  outcome.kind = kind_of(test, outcome);
  if (test.launch.load && outcome.kind) sign_as_race(*test.launch.load, outcome);
  if (outcome.reason == Reason::diagnostic) outcome.hint = encoding_hint(test.source, outcome.log);
  if (program && outcome.verdict == Verdict::success && !program->diagnosis.compiles()) {
    outcome.hint = "kernels that clstress cannot parse are not launched: " +
                   program->diagnosis.gravest(Severity::error)->located();
  }
  oracles::apply_oracles(context, outcome);
  return outcome;
}

std::optional<Growth> Classifier::growth_of(const TestCase& test, const Conditions& conditions) {
  constexpr double most_seconds = 8;
  std::shared_ptr<const Program> program;
  const Job job = job_for(test, conditions, program);
  oracles::Context context{watchdog_, parser_, *witnesses_, conditions, job, program};
  const double seconds = std::min(most_seconds, conditions.limits.timeout);
  std::optional<Growth> growth = oracles::measure_growth(context, seconds);
  // A curve that ends within the limit does not explain a hang.
  if (growth && fitted_seconds(*growth, growth->full_size) < seconds) growth.reset();
  return growth;
}

Outcome Classifier::classify_fresh(const TestCase& test, const Conditions& conditions) {
  retire();
  return classify(test, conditions);
}

}  // namespace clstress
