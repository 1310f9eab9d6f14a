#include "reports/reports.hpp"

#include "reports/formats.hpp"
#include "reports/privacy.hpp"

namespace clstress {
namespace {

Summary anonymous_summary(Summary summary) {
  const Identity identity = local_identity();
  for (TargetSummary& row : summary.targets)
    row.target = anonymous(std::move(row.target), identity);
  for (Finding& finding : summary.findings) finding = anonymous(std::move(finding), identity);
  for (SweepPoint& point : summary.sweep) {
    point.message = scrubbed(point.message, identity);
    point.signature.message = scrubbed(point.signature.message, identity);
  }
  return summary;
}

}  // namespace

std::string campaign_report(const Summary& summary, ReportFormat format) {
  switch (format) {
    case ReportFormat::html: return campaign_page(anonymous_summary(summary));
    case ReportFormat::markdown: return campaign_markdown(anonymous_summary(summary));
    case ReportFormat::sarif: return campaign_sarif(anonymous_summary(summary));
    case ReportFormat::junit: return campaign_junit(anonymous_summary(summary));
    case ReportFormat::json: break;
  }
  return campaign_json(summary);
}

std::string finding_report(const Finding& finding) {
  return finding_markdown(anonymous(finding, local_identity()));
}

std::string finding_program(const Finding& finding) {
  return finding_c(anonymous(finding, local_identity()));
}

}  // namespace clstress
