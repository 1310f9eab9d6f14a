#include "triage/oracles/inquiry.hpp"

#include "mutators/guard.hpp"

namespace clstress::oracles {

const Program& Inquiry::program() {
  if (!parsed) parsed = parser.parse(test(), job.folder);
  return *parsed;
}

Job Inquiry::job_for(const TestCase& variant) {
  Job other = job;
  other.test = variant;
  if (!job.kernels.empty()) other.kernels = parser.parse(variant, job.folder)->kernels;
  return other;
}

Outcome Inquiry::run(const Job& variant) {
  Outcome outcome = watchdog.run(variant);
  sites.insert(sites.end(), outcome.sites.begin(), outcome.sites.end());
  return outcome;
}

void convict(Outcome& outcome, FindingKind kind, const std::string& what) {
  // How far a case that ends well was taken says nothing about the bug.
  const bool is_result = kind == FindingKind::wrong_result;
  if (is_result) outcome.stage = std::min(outcome.stage, Stage::launch);
  outcome.kind = kind;
  outcome.blame = Blame::driver;
  outcome.signature =
      fmt::format("{}: {}", name_of(is_result ? outcome.stage : Stage::build), what);
}

bool needs_results(const TestCase& test, const Conditions& conditions) {
  return conditions.depth == Depth::launch && !is_guarded(test) && !test.launch.load &&
         (conditions.oracles.contains(Oracle::argument_echo) ||
          conditions.oracles.contains(Oracle::wrong_code));
}

void apply_oracles(Inquiry& inquiry, Outcome& outcome) {
  // An offline compiler claims nothing: its command line and its back end decide what it takes.
  const bool is_device = inquiry.target().kind != TargetKind::offline;
  const auto is_open = [&] { return outcome.verdict == Verdict::success && !outcome.blame; };
  if (is_device && outcome.reason == Reason::diagnostic && inquiry.uses(Oracle::rejects_valid)) {
    judge_refusal(inquiry, outcome);
  }
  if (outcome.reason == Reason::api && inquiry.job.read_back &&
      inquiry.uses(Oracle::argument_echo)) {
    judge_refused_argument(inquiry, outcome);
  }
  if (is_open() && is_device && inquiry.uses(Oracle::accepts_invalid)) {
    judge_acceptance(inquiry, outcome);
  }
  if (is_open() && !outcome.buffers.empty()) judge_results(inquiry, outcome);
  if (is_open() && inquiry.uses(Oracle::slow_compile)) judge_cost(inquiry, outcome);
  outcome.sites.insert(outcome.sites.end(), inquiry.sites.begin(), inquiry.sites.end());
  outcome.buffers.clear();
}

}  // namespace clstress::oracles
