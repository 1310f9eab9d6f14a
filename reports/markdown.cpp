#include "core/installation.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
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

// In a table, a bar ends the cell even inside code.
std::string code_cell(std::string_view bytes) {
  return replace_all(markdown_code(printable_line(bytes)), "|", "\\|");
}

void add_failure(Fields& fields, const Finding& finding, std::size_t log_bytes) {
  const Outcome& outcome = finding.outcome;
  const auto log_block = [&](std::string_view log) {
    return markdown_block(excerpt(log, log_bytes));
  };
  const auto adds_to_message = [&](std::string_view log) {
    return trim(log) != trim(outcome.message);
  };
  fields.texts["launch"] = log_block(launch_text(finding));
  fields.texts["expected"] = markdown_text(expected_text(finding));
  fields.texts["diagnostic"] = finding.valid ? "" : log_block(finding.diagnostic);
  fields.texts["actual"] = markdown_text(actual_text(finding));
  fields.texts["message"] = outcome.mismatch ? "" : log_block(outcome.message);
  if (outcome.mismatch) {
    fields.texts["right_output"] = log_block(outcome.mismatch->expected_output);
    fields.texts["wrong_output"] = log_block(outcome.mismatch->actual_output);
    fields.texts["source_line"] = markdown_block(excerpt(wrong_line_text(finding), log_bytes), "c");
  }
  fields.texts["rate"] = markdown_text(rate_text(finding));
  fields.texts["novelty"] = novelty_text(finding);
  fields.texts["hint"] = markdown_text(outcome.hint);
  fields.texts["stack"] = markdown_block(excerpt(stack_text(outcome.frames), 2 * log_bytes));
  fields.texts["log"] = adds_to_message(outcome.log) ? log_block(outcome.log) : "";
  const bool output_adds = adds_to_message(outcome.output) && outcome.output != outcome.log;
  fields.texts["output"] = output_adds ? log_block(outcome.output) : "";
  fields.flags["sampled"] = is_runaway(outcome);
  fields.flags["blame_unknown"] = outcome.blame == Blame::unknown;
}

void add_diagnosis(Fields& fields, const Finding& finding) {
  const Culprit& culprit = finding.culprit;
  fields.texts["culprit"] = markdown_code(printable_line(culprit.name));
  fields.texts["evidence"] = markdown_text(culprit.evidence);
  fields.texts["ir_file"] = markdown_code(printable_line(culprit.ir_file));
  fields.texts["ir_command"] = markdown_block(culprit.command, "sh");
  fields.texts["versions"] = markdown_text(versions_text(finding));
  fields.texts["known"] = markdown_text(known_text(finding));
  fields.flags["diagnosed"] =
      !(culprit.name + culprit.ir_file + finding.first_bad + finding.last_good + finding.known_as)
           .empty();
}

void add_workarounds(Fields& fields, const Finding& finding, std::size_t diff_bytes) {
  std::vector<std::string> options;
  for (const std::string& option : finding.avoiding_options)
    options.push_back(markdown_code(option));
  fields.texts["avoiding_options"] = join(options, ", ");
  fields.flags["avoidable"] = finding.workaround || !options.empty();
  if (!finding.workaround) return;
  const Workaround& workaround = *finding.workaround;
  fields.texts["workaround"] = markdown_text(workaround.description);
  fields.texts["diff"] = markdown_block(
      excerpt(diff_text(finding.repro.source, workaround.source), diff_bytes), "diff");
  if (workaround.options != finding.repro.options) {
    fields.texts["workaround_options"] =
        workaround.options.empty() ? "none" : markdown_code(workaround.options);
  }
}

void add_tables(Fields& fields, const Finding& finding) {
  for (const Comparison& other : finding.other_targets) {
    fields.lists["others"].push_back(
        {.texts = {
             {"target", markdown_text(other.target)},
             {"version", markdown_text(other.release.empty() ? other.version : other.release)},
             {"result", comparison_text(other, finding)},
             {"message", code_cell(other.message)}}});
  }
  fields.texts["passes"] = markdown_text(passes_text(finding));
  fields.flags["compared"] = !finding.other_targets.empty();
  for (const auto& [name, value] : environment_rows(finding)) {
    fields.lists["environment"].push_back({.texts = {{"name", name}, {"value", code_cell(value)}}});
  }
  fields.flags["described"] = fields.lists.contains("environment");
  std::vector<std::string> links;
  for (const auto& [project, url] : likely_trackers(finding)) {
    links.push_back(fmt::format("[{}]({})", project, url));
  }
  fields.texts["trackers"] = join(links, ", or upstream ");
}

void add_growth(Fields& fields, const Growth& growth) {
  fields.texts["growth"] = markdown_text(growth_text(growth));
  for (const GrowthPoint& point : growth.points) {
    fields.lists["points"].push_back(
        {.texts = {{"size", std::to_string(point.size)},
                   {"seconds",
                    fmt::format("{}{:.2f}", point.finished ? "" : "stopped at ", point.seconds)},
                   {"fitted", fmt::format("{:.2f}", fitted_seconds(growth, point.size))},
                   {"memory", size_text(point.memory)}}});
  }
}

Fields overview_row(const Entry& entry) {
  const Finding& finding = *entry.findings.front();
  std::vector<std::string> cells;
  for (const auto& [own, comparison] : entry.cells) {
    cells.push_back(own != nullptr          ? "**fails** " + code_cell(own->id)
                    : comparison != nullptr ? comparison_text(*comparison, finding)
                                            : "");
  }
  std::uint64_t hits = 0;
  std::vector<Fields> alike;
  for (const Finding* member : entry.findings) {
    hits += member->hits;
    if (member == &finding) continue;
    alike.push_back({.texts = {{"release", markdown_text(release_name(member->target))},
                               {"title", markdown_text(member->title)},
                               {"folder", code_cell(folder_of(*member))},
                               {"status", markdown_text(mark_text(*member))}}});
  }
  std::vector<std::string> status;
  if (finding.novelty != Novelty::untested) status.emplace_back(name_of(finding.novelty));
  if (finding.mark != Mark::none) status.push_back(mark_text(finding));
  if (!finding.known_as.empty()) status.push_back("known as " + finding.known_as);
  return {.texts = {{"kind", std::string(name_of(finding.kind))},
                    {"culprit", code_cell(finding.culprit.name)},
                    {"title", markdown_text(finding.title)},
                    {"valid", finding.valid ? "yes" : "no"},
                    {"hits", std::to_string(hits)},
                    {"status", markdown_text(join(status, ", "))},
                    {"report", finding_markdown(finding, shown_kernel_bytes, 2)}},
          .flags = {{"is_shared", !alike.empty()}},
          .lists = {{"cells", item_list(cells)}, {"alike", alike}}};
}

Fields sweep_row(const SweepPoint& point) {
  return {.texts = {{"file", code_cell(point.file)},
                    {"target", markdown_text(point.target)},
                    {"axis", std::string(name_of(point.axis))},
                    {"label", markdown_text(point.label)},
                    {"failed", std::to_string(point.failed)},
                    {"runs", std::to_string(point.runs)},
                    {"cause", std::string(name_of(point.cause))},
                    {"message", code_cell(point.message)}}};
}

Fields target_row(const TargetSummary& row) {
  Fields fields{.texts = {{"name", markdown_text(row.target.name)},
                          {"version", markdown_text(row.target.version)},
                          {"runs", std::to_string(row.tally.runs())},
                          {"coverage", std::to_string(row.coverage)}}};
  for (std::size_t i = 0; i < row.tally.verdicts.size(); ++i) {
    fields.texts[names_of(Verdict{}).at(i)] = std::to_string(row.tally.verdicts.at(i));
  }
  return fields;
}

}  // namespace

std::string finding_markdown(const Finding& finding, std::size_t kernel_bytes,
                             std::size_t heading_level) {
  const std::string kernel = excerpt(finding.repro.source, kernel_bytes);
  Fields fields{
      .texts = {{"h", std::string(heading_level, '#')},
                {"title", markdown_text(headline(finding))},
                {"commands", markdown_block(join(reproduction_commands(finding), "\n"), "sh")},
                {"kernel", markdown_block(kernel, is_spirv(kernel) ? "" : "c")},
                {"file", source_file_name("repro", finding.repro.source)},
                {"options", markdown_code(finding.repro.options)},
                {"link_options", markdown_code(finding.repro.link_options)},
                {"captured", captured_data_text(finding)},
                {"origin", markdown_text(origin_text(finding))},
                {"id", markdown_code(finding.id)},
                {"signature", markdown_code(printable_line(signature_text(finding.signature)))},
                {"clstress", std::string(clstress_version())}},
      .flags = {{"offline", !finding.target.command.empty()},
                {"module", is_spirv(finding.repro.source)},
                {"inexact", kernel != finding.repro.source},
                {"reduced", finding.reduced}}};
  add_failure(fields, finding, kernel_bytes / 4);
  add_diagnosis(fields, finding);
  add_workarounds(fields, finding, kernel_bytes / 4);
  add_tables(fields, finding);
  if (finding.outcome.growth) add_growth(fields, *finding.outcome.growth);
  return render_template("finding.md", fields);
}

std::string campaign_markdown(const Summary& summary) {
  Fields fields{.texts = {{"count", std::to_string(summary.findings.size())},
                          {"runs", std::to_string(summary.tally.runs())},
                          {"duration", duration_text(summary.seconds)}},
                .flags = {{"running", summary.running},
                          {"any_finding", !summary.findings.empty()},
                          {"any_target", !summary.targets.empty()}}};
  for (const TargetSummary& row : summary.targets)
    fields.lists["targets"].push_back(target_row(row));
  fields.flags["any_sweep"] = !summary.sweep.empty();
  for (const SweepPoint& point : summary.sweep) fields.lists["sweep"].push_back(sweep_row(point));
  const EntryTable table = entry_table(summary);
  if (table.entries.size() < summary.findings.size()) {
    fields.texts["causes"] = std::to_string(table.entries.size());
  }
  for (const std::string& name : table.columns) {
    fields.lists["columns"].push_back({.texts = {{"item", markdown_text(name)}}});
  }
  for (const Entry& entry : table.entries) fields.lists["findings"].push_back(overview_row(entry));
  return render_template("campaign.md", fields);
}

}  // namespace clstress
