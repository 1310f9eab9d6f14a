#include <cctype>

#include "core/installation.hpp"
#include "core/json.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "reports/escape.hpp"
#include "reports/formats.hpp"
#include "reports/stack_trace.hpp"
#include "reports/wording.hpp"

namespace clstress {
namespace {

// In a message, braces mark a placeholder and [text](target) a link.
Json sarif_message(std::string_view bytes) {
  const std::string text = replace_all(replace_all(printable(bytes), "{", "{{"), "}", "}}");
  return {{"text", replace_all(text, "](", "] (")}};
}

std::string uri_of(std::string_view bytes) {
  std::string uri;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    const bool allowed = std::isalnum(byte) != 0 || contains("-._~:/?#@!$&'()*+,;=%", {&c, 1});
    uri += allowed ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

// The line of the wrong store, or else the first.
Json sarif_location(const Finding& finding) {
  const std::uint32_t line = std::max(finding.outcome.mismatch.value_or(Mismatch{}).line, 1U);
  const std::vector<std::string_view> lines = split(finding.repro.source, '\n');
  const std::size_t width = line <= lines.size() ? lines[line - 1].size() : 0;
  Json place;
  place["artifactLocation"] = {
      {"uri", uri_of(source_file_name(folder_of(finding) + "/repro", finding.repro.source))},
      {"uriBaseId", "CAMPAIGN"}};
  place["region"] = {
      {"startLine", line}, {"startColumn", 1}, {"endLine", line}, {"endColumn", width + 1}};
  return {{"physicalLocation", place}};
}

Json sarif_stack(const Stack& frames) {
  constexpr std::size_t most_frames = 32;
  Json stack;
  for (const Frame& frame : std::span(frames).first(std::min(frames.size(), most_frames))) {
    Json entry{{"module", frame.module}};
    entry["location"]["message"] = sarif_message(frame_text(frame));
    stack["frames"].push_back(std::move(entry));
  }
  return stack;
}

Json sarif_result(const Finding& finding) {
  std::vector<std::string> lines{
      printable_line(headline(finding)),
      actual_text(finding),
      finding.culprit.name.empty() ? ""
                                   : "The culprit is " + printable_line(finding.culprit.name) + ".",
      versions_text(finding),
      known_text(finding),
      captured_data_text(finding)};
  std::erase(lines, "");
  Json result{
      {"ruleId", finding.kind},
      {"level", finding.outcome.mismatch.value_or(Mismatch{}).is_inaccuracy ? "warning" : "error"},
      {"message", sarif_message(join(lines, "\n"))},
      {"locations", Json::array({sarif_location(finding)})},
      {"occurrenceCount", std::max<std::uint64_t>(finding.hits, 1)}};
  // GitHub matches alerts by the second key. A hash of the id, unlike one of the line, stays the
  // same when the kernel is reduced.
  result["partialFingerprints"] = {{"finding/v1", finding.id},
                                   {"primaryLocationLineHash", hex_hash_of(finding.id) + ":1"}};
  result["properties"] = {{"target", finding.target.name},
                          {"stage", finding.outcome.stage},
                          {"signature", signature_text(finding.signature)},
                          {"options", finding.repro.options},
                          {"valid", finding.valid},
                          {"failed", finding.failed},
                          {"runs", finding.runs},
                          {"novelty", finding.novelty}};
  for (const auto& [key, text] :
       std::map<std::string, std::string>{{"release", release_name(finding.target)},
                                          {"culprit", finding.culprit.name},
                                          {"first_bad", finding.first_bad},
                                          {"last_good", finding.last_good},
                                          {"known_as", finding.known_as},
                                          {"cause", finding.cause},
                                          {"origin", finding.original.origin}}) {
    if (!text.empty()) result["properties"][key] = printable_line(text);
  }
  if (!finding.outcome.frames.empty())
    result["stacks"].push_back(sarif_stack(finding.outcome.frames));
  return result;
}

std::string_view rule_description(FindingKind kind) {
  switch (kind) {
    case FindingKind::crash: return "The OpenCL compiler crashes on a kernel.";
    case FindingKind::hang: return "The OpenCL compiler does not finish within the time limit.";
    case FindingKind::internal_error: return "The OpenCL compiler reports an internal error.";
    case FindingKind::rejects_valid: return "The OpenCL compiler refuses valid OpenCL C.";
    case FindingKind::accepts_invalid: return "The OpenCL compiler accepts invalid OpenCL C.";
    case FindingKind::wrong_result: return "A kernel with a defined result computes another.";
    case FindingKind::slow_compile: return "A build takes far longer than its size warrants.";
    case FindingKind::launch_failure: return "A launch within the device's limits fails.";
  }
  return "";
}

Json sarif_tool() {
  const std::string help =
      " The finding's folder has report.md, for the driver's maintainers, and repro.c, which shows "
      "the failure without clstress. To close this alert, mark the finding with 'clstress mark'.";
  Json driver{{"name", "clstress"}, {"version", clstress_version()}};
  for (const char* kind : names_of(FindingKind{})) {
    const std::string description(rule_description(parse_name<FindingKind>(kind)));
    driver["rules"].push_back(
        {{"id", kind},
         {"shortDescription", sarif_message("OpenCL driver bug: " + replace_all(kind, "-", " "))},
         {"fullDescription", sarif_message(description)},
         {"help", sarif_message(description + help)}});
  }
  return {{"driver", driver}};
}

}  // namespace

std::string campaign_sarif(const Summary& summary) {
  // SARIF allows a baseline state only if every result has one.
  const bool compared = std::ranges::none_of(summary.findings, [](const Finding& finding) {
    return finding.mark == Mark::none && finding.novelty == Novelty::untested;
  });
  Json run{{"tool", sarif_tool()}, {"results", Json::array()}};
  run["originalUriBaseIds"]["CAMPAIGN"]["description"] = sarif_message("The campaign's folder.");
  for (const Finding& finding : summary.findings) {
    // GitHub ignores SARIF's suppressions, and closes an alert only when its result is gone.
    if (finding.mark != Mark::none) continue;
    Json result = sarif_result(finding);
    if (compared) result["baselineState"] = finding.novelty == Novelty::fresh ? "new" : "unchanged";
    run["results"].push_back(std::move(result));
  }
  Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return json_text(log, 2) + "\n";
}

}  // namespace clstress
