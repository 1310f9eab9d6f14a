#include <cctype>

#include "core/installation.hpp"
#include "core/json.hpp"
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

Json sarif_location(const Finding& finding) {
  Json place;
  place["artifactLocation"] = {{"uri", uri_of(folder_of(finding) + "/repro.cl")},
                               {"uriBaseId", "CAMPAIGN"}};
  place["region"]["startLine"] = 1;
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
  Json result{
      {"ruleId", finding.kind},
      {"level", "error"},
      {"message", sarif_message(printable_line(headline(finding)) + "\n" + actual_text(finding))},
      {"locations", Json::array({sarif_location(finding)})},
      {"occurrenceCount", std::max<std::uint64_t>(finding.hits, 1)},
      {"suppressions", Json::array()}};
  result["partialFingerprints"]["finding/v1"] = finding.id;
  result["properties"] = {{"target", finding.target.name},
                          {"stage", finding.outcome.stage},
                          {"signature", signature_text(finding.signature)},
                          {"options", finding.repro.options},
                          {"valid", finding.valid},
                          {"failed", finding.failed},
                          {"runs", finding.runs},
                          {"novelty", finding.novelty}};
  if (!finding.outcome.frames.empty())
    result["stacks"].push_back(sarif_stack(finding.outcome.frames));
  if (finding.mark != Mark::none) {
    result["suppressions"].push_back(
        {{"kind", "external"}, {"status", "accepted"}, {"justification", mark_text(finding)}});
  }
  if (finding.url.starts_with("https://") || finding.url.starts_with("http://")) {
    result["workItemUris"].push_back(uri_of(finding.url));
  }
  return result;
}

Json sarif_tool() {
  Json driver{{"name", "clstress"}, {"version", clstress_version()}};
  for (const char* kind : names_of(FindingKind{})) {
    const std::string description =
        "An OpenCL compiler failed: " + replace_all(kind, "-", " ") + ".";
    driver["rules"].push_back({{"id", kind}, {"shortDescription", sarif_message(description)}});
  }
  return {{"driver", driver}};
}

}  // namespace

std::string campaign_sarif(const Summary& summary) {
  // Either every result has a baseline state, or none may.
  const bool compared = std::ranges::none_of(summary.findings, [](const Finding& finding) {
    return finding.novelty == Novelty::untested;
  });
  Json run{{"tool", sarif_tool()}, {"results", Json::array()}};
  run["originalUriBaseIds"]["CAMPAIGN"]["description"] = sarif_message("The campaign's folder.");
  for (const Finding& finding : summary.findings) {
    Json result = sarif_result(finding);
    if (compared) result["baselineState"] = finding.novelty == Novelty::fresh ? "new" : "unchanged";
    run["results"].push_back(std::move(result));
  }
  Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return json_text(log, 2) + "\n";
}

std::string campaign_json(const Summary& summary) { return json_text(summary, 2) + "\n"; }

}  // namespace clstress
