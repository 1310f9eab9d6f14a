#include "triage/confirm.hpp"

#include "core/text.hpp"
#include "signatures/signature.hpp"
#include "signatures/title.hpp"

namespace clstress {
namespace {

constexpr unsigned least_runs = 3;
constexpr unsigned most_runs = 10;

// Each run of a hang takes the whole time limit, so one run has to do.
bool is_slow_to_run(const Outcome& outcome) {
  return is_runaway(outcome) || outcome.kind == FindingKind::slow_compile;
}

bool needs_another_run(const Finding& finding, double seconds) {
  constexpr double cheap_seconds = 1;
  if (is_slow_to_run(finding.outcome)) return false;
  if (finding.runs < least_runs) return true;
  return finding.runs < most_runs && (finding.failed < finding.runs || seconds < cheap_seconds);
}

// Replays longer and longer suffixes of the prelude, until the case fails after one as it did.
std::optional<Outcome> find_prelude(Finding& finding, const TestCase& test,
                                    const ObservedFailure& observed, Classifier& classifier,
                                    const Conditions& conditions) {
  const std::vector<TestCase>& all = observed.prelude;
  for (std::size_t size = 0; size < all.size();) {
    size = std::min(all.size(), std::max<std::size_t>(2, size * 4));
    finding.prelude.assign(all.end() - static_cast<std::ptrdiff_t>(size), all.end());
    Outcome outcome = classify_after(finding.prelude, test, classifier, conditions);
    if (outcome.kind && outcome.warm && outcome.signature == observed.signature) return outcome;
  }
  return std::nullopt;
}

}  // namespace

Outcome classify_after(const std::vector<TestCase>& prelude, const TestCase& test,
                       Classifier& classifier, const Conditions& conditions) {
  classifier.retire();
  for (const TestCase& earlier : prelude) {
    classifier.classify(
        earlier,
        {.depth = conditions.depth, .limits = conditions.limits, .deadline = conditions.deadline});
  }
  return classifier.classify(test, conditions);
}

void set_reproducer(Finding& finding, const TestCase& test, const Outcome& outcome,
                    Parser& parser) {
  const std::shared_ptr<const Program> program = parser.parse(test);
  const Diagnosis& diagnosis = program->diagnosis;
  finding.repro = test;
  finding.outcome = outcome;
  finding.kind = outcome.kind.value_or(finding.kind);
  finding.signature = outcome.signature;
  finding.kernels = program->kernels;
  finding.title = title_of(finding, program.get());
  finding.valid = diagnosis.conforms();
  const Diagnostic* fault = diagnosis.most_severe(Severity::forbidden);
  finding.diagnostic = fault != nullptr && !diagnosis.gave_up() ? fault->located() : "";
}

void make_self_contained(Finding& finding, Classifier& classifier, const Conditions& conditions) {
  const bool has_includes =
      contains(finding.repro.options, "-I") && contains(finding.repro.source, "include");
  // After a #line, the lines that an outcome names are not those of the text.
  if (!has_includes && !contains(finding.repro.source, "#line")) return;
  const Flattened flat = classifier.parser().flatten(finding.repro);
  if (!flat.diagnosis.compiles()) return;
  const Outcome outcome = classify_after(finding.prelude, flat.test, classifier, conditions);
  if (outcome.kind && same_failure(outcome, finding.outcome)) {
    set_reproducer(finding, flat.test, outcome, classifier.parser());
  }
}

std::optional<Confirmed> confirm(const TestCase& test, const ObservedFailure& observed,
                                 Classifier& classifier, const Conditions& conditions) {
  Finding finding{
      .target = classifier.target(), .depth = conditions.depth, .limits = conditions.limits};
  const Stopwatch watch;
  std::optional<Outcome> failure = observed.fresh;
  finding.runs = failure ? 1 : 0;
  for (; !failure && finding.runs < (observed.is_hang ? 1 : observed.tries); ++finding.runs) {
    if (Outcome outcome = classifier.classify_fresh(test, conditions); outcome.kind)
      failure = outcome;
  }
  if (!failure && !observed.is_hang) {
    failure = find_prelude(finding, test, observed, classifier, conditions);
    finding.needs_warm_worker = true;
    finding.runs = 1;
  }
  if (!failure) return std::nullopt;

  finding.failed = 1;
  finding.original = test;
  set_reproducer(finding, test, *failure, classifier.parser());
  std::multiset<Signature> seen{failure->signature};
  for (; needs_another_run(finding, watch.seconds()); ++finding.runs) {
    const Outcome outcome = classify_after(finding.prelude, test, classifier, conditions);
    if (!outcome.kind) continue;
    seen.insert(outcome.signature);
    if (seen.count(outcome.signature) <= finding.failed) continue;
    ++finding.failed;
    if (!same_failure(outcome, finding.outcome))
      set_reproducer(finding, test, outcome, classifier.parser());
  }
  return Confirmed{std::move(finding), {seen.begin(), seen.end()}};
}

}  // namespace clstress
