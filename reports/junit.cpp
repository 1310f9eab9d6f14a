#include "core/spirv.hpp"
#include "reports/escape.hpp"
#include "reports/formats.hpp"
#include "reports/template.hpp"
#include "reports/wording.hpp"

namespace clstress {
namespace {

// One for each target. Without findings it has one passing test, as CI systems refuse empty runs.
struct Suite {
  std::uint64_t runs = 0;
  std::vector<Fields> findings;
  std::size_t skipped = 0;

  std::size_t tests() const { return std::max<std::size_t>(findings.size(), 1); }
  std::size_t failures() const { return findings.size() - skipped; }
};

Fields junit_case(const Finding& finding) {
  constexpr std::size_t kernel_bytes = 8 << 10;
  return {.texts = {{"id", printable_line(finding.id)},
                    {"title", printable_line(finding.title)},
                    {"kind", std::string(name_of(finding.kind))},
                    {"file", printable_line(source_file_name(folder_of(finding) + "/repro",
                                                             finding.repro.source))},
                    {"actual", printable_line(actual_text(finding))},
                    {"mark", printable_line(mark_text(finding))},
                    {"report", finding_markdown(finding, kernel_bytes)}}};
}

}  // namespace

std::string campaign_junit(const Summary& summary) {
  std::map<std::string, Suite> suites;
  for (const TargetSummary& row : summary.targets) suites[row.target.name].runs += row.tally.runs();
  for (const Finding& finding : summary.findings) {
    Suite& suite = suites[finding.target.name];
    suite.findings.push_back(junit_case(finding));
    if (finding.mark != Mark::none) ++suite.skipped;
  }

  Fields fields{.texts = {{"seconds", fmt::format("{:.3f}", summary.seconds)}}};
  std::size_t tests = 0;
  std::size_t failures = 0;
  for (auto& [target, suite] : suites) {
    tests += suite.tests();
    failures += suite.failures();
    fields.lists["suites"].push_back({.texts = {{"target", printable_line(target)},
                                                {"runs", std::to_string(suite.runs)},
                                                {"tests", std::to_string(suite.tests())},
                                                {"failures", std::to_string(suite.failures())},
                                                {"skipped", std::to_string(suite.skipped)}},
                                      .lists = {{"findings", std::move(suite.findings)}}});
  }
  fields.texts["tests"] = std::to_string(tests);
  fields.texts["failures"] = std::to_string(failures);
  return render_template("junit.xml", fields);
}

}  // namespace clstress
