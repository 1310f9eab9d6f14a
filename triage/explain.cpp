#include "triage/explain.hpp"

#include "core/cxx_for_opencl.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "core/release.hpp"
#include "core/text.hpp"
#include "triage/variant_runner.hpp"
#include "triage/workaround.hpp"

namespace clstress {
namespace {

std::vector<std::string> options_to_try(const Finding& finding) {
  const TestCase& repro = finding.repro;
  const Target& target = finding.target;
  const bool is_clang = !target.command.empty() && contains(target.command.front(), "clang");
  // An -O on Clang's command line overrides -cl-opt-disable.
  std::vector<std::string> options{is_clang ? "-O0" : "-cl-opt-disable"};
  if (contains(repro.source, "float") || contains(repro.source, "double") ||
      contains(repro.source, "half")) {
    options.emplace_back("-cl-fast-relaxed-math");
  }
  // Tries a version on the other side of OpenCL C 2.0, which introduced generic pointers.
  const bool is_old = language_version(repro.options).value_or(0) < 200;
  const int other = is_old && !target.dialect.versions.empty() ? target.dialect.versions.back()
                                                               : target.dialect.default_version();
  if (is_old == (other >= 200) && !is_cxx(repro.options))
    options.push_back(with_language_version("", other));
  return options;
}

void find_avoiding_options(Finding& finding, VariantRunner& runner, Parser& parser) {
  for (const std::string& option : options_to_try(finding)) {
    const std::optional<TestCase> variant = with_option(finding, option, parser);
    if (variant && runner.works(*variant, finding.depth))
      finding.avoiding_options.push_back(option);
  }
}

void compare_with(const Target& other, Finding& finding, double deadline) {
  try {
    Conditions conditions = at_depth_of(
        finding.repro, other,
        {.limits = finding.limits, .deadline = deadline, .oracles = oracles_for(finding.kind)});
    conditions.depth = finding.depth;
    const Outcome outcome = Classifier(other).classify(finding.repro, conditions);
    Comparison comparison{.target = other.name,
                          .version = other.version,
                          .verdict = outcome.verdict,
                          .stage = outcome.stage,
                          .message = outcome.message,
                          .signature = outcome.signature,
                          .release = release_text(release_of(other)),
                          .compared = outcome.compared};
    if (other.compile_only && outcome.verdict == Verdict::success) {
      // Its launch executed nothing, so it shows no more than a build does.
      comparison.stage = std::min(outcome.stage, Stage::binary);
      comparison.compared = false;
    } else if (outcome.compared == false && finding.kind == FindingKind::wrong_result) {
      comparison.message = outcome.not_compared;
    }
    finding.other_targets.push_back(std::move(comparison));
  } catch (const Error& error) {
    log::debug("finding {} is not compared with {}: {}", finding.id, other.name, error.what());
  }
}

}  // namespace

void explain(Finding& finding, Classifier& classifier, std::span<const Target> others,
             double deadline) {
  finding.explained = false;
  finding.workaround.reset();
  finding.avoiding_options.clear();
  finding.other_targets.clear();

  VariantRunner runner(finding, classifier, deadline);
  if (runner.is_conclusive()) {
    finding.workaround = find_workaround(finding, runner, classifier.parser());
    find_avoiding_options(finding, runner, classifier.parser());
  }
  if (finding.outcome.reason == Reason::busy || finding.outcome.reason == Reason::memory) {
    finding.outcome.growth = classifier.growth_of(
        finding.repro, {.depth = finding.depth, .limits = finding.limits, .deadline = deadline});
  }
  for (const Target& other : others) {
    if (other.name != finding.target.name) compare_with(other, finding, deadline);
  }
  finding.explained = true;
}

}  // namespace clstress
