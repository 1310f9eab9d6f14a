// Findings for the tests: those of reports/found, and new ones from a real run.
#pragma once

#include <gmock/gmock.h>

#include "diagnosis/culprit.hpp"
#include "signatures/title.hpp"
#include "store/finding_folder.hpp"
#include "tests/support/paths.hpp"
#include "watchdog/targets.hpp"

namespace clstress::testing {

inline std::string found_path(const std::string& name) {
  return source_path("reports/found/" + name);
}
inline Finding found(const std::string& name) { return read_finding_folder(found_path(name)); }

inline Target named_target(const std::string& name,
                           const std::map<std::string, std::string>& environment = {}) {
  return select_targets({.names = {name}, .environment = environment}).front();
}

// Runs the case, which must fail, and gives its finding with the culprit and the title.
inline Finding diagnosed(const Target& target, const TestCase& test, Depth depth = Depth::launch) {
  Finding finding{.id = "0123456789", .target = target, .depth = depth, .repro = test};
  Classifier classifier(target);
  finding.outcome = classifier.classify(test, {.depth = depth, .oracles = all_oracles()});
  finding.kind = finding.outcome.kind.value();
  finding.signature = finding.outcome.signature;
  finding.reduced = finding.valid = true;
  const auto program = classifier.parser().parse(test);
  finding.kernels = program->kernels;
  finding.culprit = find_culprit(finding, classifier, never);
  finding.diagnosed = true;
  finding.title = title_of(finding, program.get());
  return finding;
}

// Oclgrind, with a macro that makes a built-in wrong.
inline Target with_planted_fault(const std::string& definition) {
  return named_target(driver_path("oclgrind"), {{"OCLGRIND_BUILD_OPTIONS", "-D" + definition}});
}

}  // namespace clstress::testing
