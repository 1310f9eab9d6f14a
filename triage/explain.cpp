#include "triage/explain.hpp"

#include "core/error.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "triage/variant_runner.hpp"
#include "triage/workaround.hpp"

namespace clstress {
namespace {

// Each option to try, with the full options of the case once it is added.
std::vector<std::pair<std::string, std::string>> option_changes(const Finding& finding) {
  const TestCase& repro = finding.repro;
  const Target& target = finding.target;
  const bool is_clang = !target.command.empty() && contains(target.command.front(), "clang");
  // An -O on Clang's command line overrides -cl-opt-disable.
  std::vector<std::string> added{is_clang ? "-O0" : "-cl-opt-disable"};
  // Fast math allows any result, so it would only hide a wrong one.
  if (finding.kind != FindingKind::wrong_result &&
      (contains(repro.source, "float") || contains(repro.source, "double") ||
       contains(repro.source, "half"))) {
    added.emplace_back("-cl-fast-relaxed-math");
  }
  std::vector<std::pair<std::string, std::string>> changes;
  for (const std::string& option : added) {
    if (!contains(repro.options, option))
      changes.emplace_back(option, trim(repro.options + " " + option));
  }
  // Tries a version on the other side of OpenCL C 2.0, which introduced generic pointers.
  const bool is_old = language_version(repro.options).value_or(0) < 200;
  const int other = is_old && !target.dialect.versions.empty() ? target.dialect.versions.back()
                                                               : target.dialect.default_version();
  if (is_old == (other >= 200)) {
    changes.emplace_back(with_language_version("", other),
                         with_language_version(repro.options, other));
  }
  return changes;
}

void find_avoiding_options(Finding& finding, VariantRunner& runner, Parser& parser) {
  const bool compiles = parser.check(finding.repro).compiles();
  for (auto& [option, options] : option_changes(finding)) {
    TestCase variant = finding.repro;
    variant.options = std::move(options);
    if (compiles && !parser.check(variant).compiles()) continue;
    if (runner.works(variant, finding.depth)) finding.avoiding_options.push_back(option);
  }
}

void compare_with(const Target& other, Finding& finding, double deadline) {
  try {
    Conditions conditions = at_depth_of(
        finding.repro, other,
        {.limits = finding.limits, .deadline = deadline, .oracles = oracles_for(finding.kind)});
    conditions.depth = finding.depth;
    const Outcome outcome = Classifier(other).classify(finding.repro, conditions);
    finding.other_targets.push_back(
        {other.name, other.version, outcome.verdict, outcome.stage,
         outcome.compared == false && finding.kind == FindingKind::wrong_result
             ? "results were not compared: " + outcome.not_compared
             : outcome.message,
         outcome.signature});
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
