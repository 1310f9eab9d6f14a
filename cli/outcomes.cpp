#include "cli/outcomes.hpp"

#include "cli/terminal.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "reports/stack_trace.hpp"

namespace clstress::cli {
namespace {

void print_indented(std::string_view text, std::size_t most_lines) {
  const std::vector<std::string_view> lines = split(text, '\n');
  for (std::size_t i = 0; i < std::min(most_lines, lines.size()); ++i) {
    print_line("    " + printable(lines[i]));
  }
}

Json outcome_json(const OutcomeLine& line) {
  Json json = line.outcome;
  json["file"] = line.file;
  json["target"] = line.target;
  if (line.runs > 0) json.update({{"failed", line.failed}, {"runs", line.runs}});
  if (!line.standing.empty()) json["standing"] = line.standing;
  if (!line.id.empty()) json["id"] = line.id;
  return json;
}

}  // namespace

Colour colour_of(const Outcome& outcome) {
  if (outcome.kind) return Colour::red;
  return outcome.verdict == Verdict::success ? Colour::green : Colour::yellow;
}

std::string verdict_text(const Outcome& outcome) {
  if (outcome.verdict == Verdict::success) return "success";
  std::string how(name_of(outcome.reason));
  if (outcome.reason == Reason::signal) how = outcome.signal;
  if (outcome.reason == Reason::exit) how = fmt::format("exit {}", outcome.exit_code.value_or(0));
  return fmt::format("{} ({}) at {}", name_of(outcome.verdict), how, name_of(outcome.stage));
}

void print_outcome(const OutcomeLine& line, bool json, bool verbose) {
  if (json) return print_line(json_text(outcome_json(line)));
  const Outcome& outcome = line.outcome;
  std::vector<std::string> parts{paint(colour_of(outcome), verdict_text(outcome))};
  if (outcome.kind > FindingKind::internal_error) parts.emplace_back(name_of(*outcome.kind));
  if (outcome.compared == true && !outcome.mismatch) parts.emplace_back("results are right");
  if (line.runs > 1) parts.push_back(fmt::format("failed {} of {}", line.failed, line.runs));
  if (outcome.blame == Blame::kernel) parts.emplace_back("the kernel's own fault");
  if (outcome.blame == Blame::unknown) parts.emplace_back("not known to be the driver's fault");
  if (!line.standing.empty()) parts.push_back(paint(Colour::bold, line.standing));
  parts.push_back(duration_text(outcome.seconds));
  print_line(
      fmt::format("{} on {}: {}", printable(line.file), printable(line.target), join(parts, ", ")));

  print_indented(outcome.message, verbose ? SIZE_MAX : 3);
  print_indented(stack_text(outcome.frames), verbose ? SIZE_MAX : 8);
  if (verbose) {
    print_indented(outcome.log, SIZE_MAX);
    if (outcome.output != outcome.log) print_indented(outcome.output, SIZE_MAX);
  }
  if (outcome.compared == false) {
    print_indented("results were not compared: " + outcome.not_compared, SIZE_MAX);
  }
  if (!outcome.hint.empty()) print_indented("note: " + outcome.hint, SIZE_MAX);
}

}  // namespace clstress::cli
