// report.html: the campaign as JSON, and scripts that display it. They never treat data as markup.
#include "core/installation.hpp"
#include "core/json.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "reports/commands.hpp"
#include "reports/diff.hpp"
#include "reports/entries.hpp"
#include "reports/escape.hpp"
#include "reports/formats.hpp"
#include "reports/launch_text.hpp"
#include "reports/stack_trace.hpp"
#include "reports/template.hpp"
#include "reports/tracker.hpp"
#include "reports/wording.hpp"
#include "reports/wrong_result.hpp"

namespace clstress {
namespace {

// How much of each report and log the page holds. It falls with the number of findings.
std::size_t kernel_share(std::size_t findings) {
  constexpr std::size_t all_kernels = 4 << 20;
  constexpr std::size_t least = 4 << 10;
  return std::clamp(all_kernels / std::max<std::size_t>(findings, 1), least, shown_kernel_bytes);
}

Json page_comparison(const Comparison& other, const Finding& finding) {
  return {{"target", printable_line(other.target)},
          {"release", printable_line(other.release.empty() ? other.version : other.release)},
          {"verdict", other.verdict},
          {"is_finding", !other.signature.empty()},
          {"passes", passes(other, finding)},
          {"result", comparison_text(other, finding)},
          {"message", printable_line(other.message)}};
}

Json page_diagnosis(const Finding& finding) {
  const Culprit& culprit = finding.culprit;
  return {{"culprit", printable_line(culprit.name)},
          {"evidence", printable_line(culprit.evidence)},
          {"ir_file", printable_line(culprit.ir_file)},
          {"ir_command", printable(culprit.command)},
          {"versions", printable_line(versions_text(finding))},
          {"last_good", printable_line(finding.last_good)},
          {"known_as", printable_line(finding.known_as)},
          {"known", printable_line(known_text(finding))}};
}

// Findings are named by their place in the summary.
void add_entries(Json& json, const Summary& summary) {
  const EntryTable table = entry_table(summary);
  const auto place_of = [&](const Finding* finding) { return finding - summary.findings.data(); };
  json["columns"] = json["entries"] = Json::array();
  for (const std::string& name : table.columns) json["columns"].push_back(printable_line(name));
  for (const Entry& entry : table.entries) {
    Json& row = json["entries"].emplace_back();
    for (const Finding* finding : entry.findings) row["members"].push_back(place_of(finding));
    for (const auto& [finding, comparison] : entry.cells) {
      Json& cell = row["cells"].emplace_back(Json::object());
      if (finding != nullptr) cell["finding"] = place_of(finding);
      if (comparison != nullptr) {
        cell["other"] = comparison - entry.findings.front()->other_targets.data();
      }
    }
  }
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

// `kernel` is the text to show. "Copy kernel" is offered only if the page has the exact bytes too.
// Large kernels are taken whole, in the order of rank, until `room` is used up.
void add_kernel(Json& json, const std::string& source, std::size_t share, std::size_t& room) {
  const bool is_whole = source.size() <= share || source.size() <= room;
  if (is_whole && source.size() > share) room -= source.size();
  const std::string shown = excerpt(source, is_whole ? source.size() : share);
  const bool is_exact = is_whole && !contains(source, {"\0", 1}) &&
                        (shown == source || Json::parse(json_text(source)) == source);
  json.update({{"kernel", shown}, {"is_whole", is_whole}, {"can_copy", is_exact}});
  if (is_exact && shown != source) json["exact_kernel"] = source;
}

Json page_finding(const Finding& finding, std::size_t kernel_bytes) {
  const Outcome& outcome = finding.outcome;
  const std::size_t log_bytes = kernel_bytes / 4;
  Json json{{"title", printable_line(finding.title)},
            {"target", printable_line(finding.target.name)},
            {"release", printable_line(release_name(finding.target))},
            {"origin", origin_text(finding)},
            {"captured", captured_data_text(finding)},
            {"link_options", printable(finding.repro.link_options)},
            {"signature", printable_line(signature_text(finding.signature))},
            {"verdict", outcome.verdict},
            {"stage", outcome.stage},
            {"folder", folder_of(finding)},
            {"file", source_file_name("repro", finding.repro.source)},
            {"expected", expected_text(finding)},
            {"diagnostic", finding.valid ? "" : excerpt(finding.diagnostic, log_bytes)},
            {"actual", actual_text(finding)},
            {"rate", rate_text(finding)},
            {"regression", novelty_text(finding)},
            {"message", excerpt(outcome.message, log_bytes)},
            {"hint", printable_line(outcome.hint)},
            {"bytes", finding.repro.source.size()},
            {"original_bytes", finding.original.source.size()},
            {"options", printable(finding.repro.options)},
            {"commands", printable(join(reproduction_commands(finding), "\n"))},
            {"launch", excerpt(launch_text(finding), log_bytes)},
            {"stack", excerpt(stack_text(outcome.frames), 2 * log_bytes)},
            {"log", excerpt(outcome.log, log_bytes)},
            {"output", outcome.output != outcome.log ? excerpt(outcome.output, log_bytes) : ""},
            {"workaround", page_workaround(finding, log_bytes)},
            {"growth", page_growth(outcome)},
            {"others", Json::array()},
            {"environment", environment_rows(finding)},
            {"trackers", Json::array()},
            {"report", finding_markdown(finding, kernel_bytes)}};
  json.update(page_diagnosis(finding));
  for (const Comparison& other : finding.other_targets) {
    json["others"].push_back(page_comparison(other, finding));
  }
  for (const auto& [project, url] : likely_trackers(finding)) {
    json["trackers"].push_back({{"project", project}, {"url", url}});
  }
  if (const std::optional<Mismatch>& mismatch = outcome.mismatch) {
    json.update({{"message", excerpt(mismatch->actual_output, log_bytes)},
                 {"diagnostic", excerpt(mismatch->expected_output, log_bytes)},
                 {"line", mismatch->line},
                 {"is_inaccuracy", mismatch->is_inaccuracy}});
  }
  const Finding& value = finding;
  CLSTRESS_WRITE_KEYS(id, aliases, kind, hits, found_at, valid, reduced, failed, runs, explained,
                      avoiding_options, related, mark, url, novelty)
  return json;
}

// A few hundred points, from zero to the campaign's totals.
Json page_timeline(const Summary& summary) {
  constexpr std::size_t most_points = 240;
  std::vector<TimelinePoint> points{{}};
  for (std::size_t i = 0; i < summary.timeline.size();
       i += summary.timeline.size() / most_points + 1) {
    if (summary.timeline[i].seconds < summary.seconds) points.push_back(summary.timeline[i]);
  }
  if (summary.seconds > 0) {
    points.push_back(
        {summary.seconds, summary.tally.runs(), summary.coverage, summary.findings.size()});
  }
  Json rows = Json::array();
  for (const TimelinePoint& value : points) {
    Json& json = rows.emplace_back();
    CLSTRESS_WRITE_KEYS(seconds, runs, coverage, findings)
  }
  return rows;
}

Json page_data(const Summary& value) {
  Json json = value.tally;
  CLSTRESS_WRITE_KEYS(running, seconds, corpus, coverage)
  json["version"] = clstress_version();
  json["timeline"] = page_timeline(value);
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
  add_entries(json, value);
  json["findings"] = Json::array();
  const std::size_t share = kernel_share(value.findings.size());
  std::size_t room = 4 << 20;
  for (const Finding& finding : value.findings) {
    add_kernel(json["findings"].emplace_back(page_finding(finding, share)), finding.repro.source,
               share, room);
  }
  return json;
}

}  // namespace

std::string campaign_page(const Summary& summary) {
  std::string script;
  for (const char* part :
       {"elements.js", "code.js", "plots.js", "growth.js", "sweep.js", "entries.js", "state.js",
        "details.js", "findings.js", "keys.js", "campaign.js"}) {
    script += template_text(part);
  }
  // Escaping "<" keeps the data from closing its <script> element.
  const std::string data = replace_all(json_text(page_data(summary)), "<", "\\u003c");
  return render_template("page.html", {.texts = {{"style", std::string(template_text("page.css"))},
                                                 {"script", script},
                                                 {"data", data}}});
}

}  // namespace clstress
