// The page is its data as JSON, and scripts that put that data into the document as text.
#include "core/installation.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "reports/diff.hpp"
#include "reports/escape.hpp"
#include "reports/formats.hpp"
#include "reports/silent_failures.hpp"
#include "reports/stack_trace.hpp"
#include "reports/template.hpp"
#include "reports/tracker.hpp"
#include "reports/wording.hpp"

namespace clstress {
namespace {

// The more findings, the less is shown of each huge one, so that the page stays quick.
std::size_t kernel_share(std::size_t findings) {
  constexpr std::size_t all_kernels = 4 << 20;
  constexpr std::size_t least = 4 << 10;
  return std::clamp(all_kernels / std::max<std::size_t>(findings, 1), least, most_kernel_bytes);
}

Json page_comparisons(const Finding& finding) {
  Json rows = Json::array();
  for (const Comparison& other : finding.other_targets) {
    rows.push_back({{"target", printable_line(other.target)},
                    {"version", printable_line(other.version)},
                    {"verdict", other.verdict},
                    {"result", comparison_text(other, finding.kind)},
                    {"message", printable_line(other.message)}});
  }
  return rows;
}

Json page_workaround(const Finding& finding, std::size_t diff_bytes) {
  if (!finding.workaround) return nullptr;
  const Workaround& workaround = *finding.workaround;
  return {{"description", printable_line(workaround.description)},
          {"diff", excerpt(diff_text(finding.repro.source, workaround.source), diff_bytes)},
          {"options", printable(workaround.options)}};
}

Json page_growth(const Outcome& outcome) {
  if (!outcome.growth) return nullptr;
  Json points = Json::array();
  for (const GrowthPoint& point : outcome.growth->points) {
    points.push_back({{"size", point.size},
                      {"seconds", point.seconds},
                      {"finished", point.finished},
                      {"fitted", fitted_seconds(*outcome.growth, point.size)}});
  }
  return {{"text", growth_text(*outcome.growth)}, {"points", points}};
}

Json page_finding(const Finding& finding, std::size_t kernel_bytes) {
  const Outcome& outcome = finding.outcome;
  const std::size_t log_bytes = kernel_bytes / 4;
  Json json{{"title", printable_line(finding.title)},
            {"target", printable_line(finding.target.name)},
            {"version", printable_line(finding.target.version)},
            {"signature", printable_line(signature_text(finding.signature))},
            {"verdict", outcome.verdict},
            {"stage", outcome.stage},
            {"folder", folder_of(finding)},
            {"expected", expected_text(finding)},
            {"diagnostic", finding.valid ? "" : excerpt(finding.diagnostic, log_bytes)},
            {"actual", actual_text(finding)},
            {"rate", rate_text(finding)},
            {"regression", novelty_text(finding)},
            {"message", excerpt(outcome.message, log_bytes)},
            {"hint", printable_line(outcome.hint)},
            {"kernel", excerpt(finding.repro.source, kernel_bytes)},
            {"bytes", finding.repro.source.size()},
            {"original_bytes", finding.original.source.size()},
            {"options", printable(finding.repro.options)},
            {"commands", printable(join(reproduction_commands(finding), "\n"))},
            {"stack", excerpt(stack_text(outcome.frames), 2 * log_bytes)},
            {"log", excerpt(outcome.log, log_bytes)},
            {"output", outcome.output != outcome.log ? excerpt(outcome.output, log_bytes) : ""},
            {"workaround", page_workaround(finding, log_bytes)},
            {"growth", page_growth(outcome)},
            {"others", page_comparisons(finding)},
            {"environment", environment_rows(finding)},
            {"trackers", Json::array()},
            {"report", finding_markdown(finding, kernel_bytes)}};
  for (const auto& [project, url] : likely_trackers(finding)) {
    json["trackers"].push_back({{"project", project}, {"url", url}});
  }
  const Finding& value = finding;
  CLSTRESS_WRITE_KEYS(id, aliases, kind, hits, found_at, valid, reduced, failed, runs, explained,
                      avoiding_options, related, mark, url, novelty)
  return json;
}

// A plot has no room for more than a few hundred points. The last is always kept.
Json page_timeline(const std::vector<TimelinePoint>& timeline) {
  constexpr std::size_t most_points = 240;
  const std::size_t step = timeline.size() / most_points + 1;
  Json points = Json::array();
  for (std::size_t i = 0; i < timeline.size(); ++i) {
    if (i % step != 0 && i + 1 != timeline.size()) continue;
    const TimelinePoint& value = timeline[i];
    Json& json = points.emplace_back();
    CLSTRESS_WRITE_KEYS(seconds, runs, coverage, findings)
  }
  return points;
}

Json page_data(const Summary& value) {
  Json json = value.tally;
  CLSTRESS_WRITE_KEYS(running, seconds, corpus, coverage)
  json["version"] = clstress_version();
  json["timeline"] = page_timeline(value.timeline);
  json["targets"] = Json::array();
  for (const TargetSummary& row : value.targets) {
    Json& target = json["targets"].emplace_back(row.tally);
    target.erase("mutators");
    target.update({{"name", printable_line(row.target.name)},
                   {"device", printable_line(row.target.device)},
                   {"version", printable_line(row.target.version)},
                   {"depth", row.depth},
                   {"corpus", row.corpus},
                   {"coverage", row.coverage}});
  }
  json["sweep"] = value.sweep;
  json["findings"] = Json::array();
  for (const Finding& finding : value.findings) {
    json["findings"].push_back(page_finding(finding, kernel_share(value.findings.size())));
  }
  return json;
}

}  // namespace

std::string campaign_page(const Summary& summary) {
  std::string script;
  for (const char* part : {"elements.js", "code.js", "plots.js", "growth.js", "sweep.js",
                           "details.js", "findings.js", "campaign.js"}) {
    script += template_text(part);
  }
  // With no "<" in it, nothing in the data can end its element.
  const std::string data = replace_all(json_text(page_data(summary)), "<", "\\u003c");
  return render_template("page.html", {.texts = {{"style", std::string(template_text("page.css"))},
                                                 {"script", script},
                                                 {"data", data}}});
}

}  // namespace clstress
