#include "reports/reports.hpp"

#include "core/json.hpp"
#include "reports/formats.hpp"
#include "reports/privacy.hpp"

namespace clstress {

std::string campaign_report(const Summary& summary, ReportFormat format) {
  switch (format) {
    case ReportFormat::html: return campaign_page(anonymous(summary));
    case ReportFormat::markdown: return campaign_markdown(anonymous(summary));
    case ReportFormat::sarif: return campaign_sarif(anonymous(summary));
    case ReportFormat::junit: return campaign_junit(anonymous(summary));
    case ReportFormat::json: break;
  }
  Summary shown = summary;
  for (Finding& finding : shown.findings) finding = without_secrets(std::move(finding));
  return json_text(shown, 2) + "\n";
}

std::string finding_report(const Finding& finding) { return finding_markdown(anonymous(finding)); }

std::string finding_program(const Finding& finding) { return finding_c(anonymous(finding)); }

}  // namespace clstress
