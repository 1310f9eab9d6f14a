// diagnose_finding TARGET FINDING: runs a finding's reproducer on the target, and prints its
// culprit, its kept IR or command, its title and the evidence as the cells of a table.
#include <fmt/core.h>

#include "core/text.hpp"
#include "diagnosis/culprit.hpp"
#include "signatures/title.hpp"
#include "store/finding_folder.hpp"
#include "watchdog/targets.hpp"

namespace clstress {
namespace {

std::string cells_for(const std::vector<std::string>& words) {
  Finding finding = read_finding_folder(words.at(1));
  finding.target = select_targets({.names = {words[0]}}).front();
  finding.limits.timeout = std::min(finding.limits.timeout, 8.0);
  Classifier classifier(finding.target);
  finding.outcome = classifier.classify(
      finding.repro,
      {.depth = finding.depth, .limits = finding.limits, .oracles = oracles_for(finding.kind)});
  if (!finding.outcome.kind) return "did not fail | | |";
  finding.culprit = find_culprit(finding, classifier, never);
  const Culprit& culprit = finding.culprit;
  return fmt::format("{} | {} | {} | {}", culprit.name.empty() ? "unknown" : culprit.name,
                     culprit.command.empty() ? culprit.ir_file : culprit.command,
                     title_of(finding, classifier.parser().parse(finding.repro).get()),
                     culprit.evidence);
}

}  // namespace
}  // namespace clstress

int main(int argc, char** argv) try {
  fmt::print("{}\n", clstress::cells_for({argv + 1, argv + argc}));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
