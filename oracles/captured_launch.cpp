#include "oracles/captured_launch.hpp"

#include <algorithm>
#include <charconv>

#include "core/application_results.hpp"
#include "core/case_file.hpp"
#include "core/side_file.hpp"
#include "core/text.hpp"
#include "oracles/comparison.hpp"

namespace clstress {
namespace {

// A reason may start with "line 7: ".
LaunchResult result_with_reason(LaunchStatus status, std::string_view reason) {
  constexpr std::string_view prefix = "line ";
  LaunchResult result{status, std::string(reason)};
  if (!reason.starts_with(prefix)) return result;
  unsigned line = 0;
  const std::string_view rest(
      std::from_chars(reason.begin() + prefix.size(), reason.end(), line).ptr, reason.end());
  return rest.starts_with(": ") ? LaunchResult{status, std::string(rest.substr(2)), line} : result;
}

// Whether `test`, which was read from `file`, is run as the application ran it.
bool is_run_as_captured(const TestCase& test, const fs::path& file, const Target& target) {
  const fs::path side = side_file_of(file);
  if (!target.options.empty() || !fs::is_regular_file(side)) return false;
  const TestCase saved = read_case(file);
  return test.options == saved.options &&
         parse_json(read_file(side), side.string()).value("after_is_for", Json()) ==
             conditions_of_results(saved, target);
}

// The first value that the application got wrong, if its launch can only have had one result.
std::optional<Mismatch> wrong_value_in_application(oracles::Execution expected,
                                                   const fs::path& file) {
  if (expected.uses_global_variable || !expected.local_sizes.empty()) return std::nullopt;
  Outcome recorded;
  for (const auto& [argument, results] : read_side_file(side_file_of(file)).results) {
    recorded.buffers[expected.plan.kernel + "." + argument] = read_file(results, most_data_bytes);
  }
  // Another queue may have written the rest of a buffer meanwhile, and printf was not recorded.
  std::erase_if(expected.values,
                [](const oracles::ExpectedValue& value) { return !value.is_stored(); });
  expected.printed.reset();
  expected.printed_rounded.reset();
  const std::vector<oracles::Difference> wrong = oracles::differences(expected, recorded);
  return wrong.empty() ? std::nullopt : std::optional(wrong.front().mismatch);
}

}  // namespace

LaunchResult judge_captured_launch(const TestCase& test, const fs::path& file,
                                   const Outcome& outcome, const Target& target, Parser& parser) {
  if (outcome.kind) {
    return {
        outcome.kind == FindingKind::wrong_result ? LaunchStatus::miscompiled : LaunchStatus::fails,
        outcome.message, outcome.mismatch ? outcome.mismatch->line : 0};
  }
  const fs::path folder = fs::absolute(file).parent_path();
  const std::shared_ptr<const Program> program = parser.parse(test, folder);
  if (const Diagnostic* mistake = program->diagnosis.most_severe(Severity::forbidden)) {
    return result_with_reason(LaunchStatus::not_compared, mistake->located());
  }
  if (program->kernels.size() != 1) {
    return {.detail = "on this target the program has no such kernel"};
  }
  oracles::Execution expected =
      std::move(reference::execute(test, program->kernels, parser, folder).front());
  if (expected.status == oracles::Execution::Status::undefined) {
    return result_with_reason(LaunchStatus::undefined, expected.obstacle);
  }
  if (outcome.compared != true) {
    for (const std::string& reason : {outcome.hint, outcome.not_compared, outcome.message}) {
      if (!reason.empty()) return result_with_reason(LaunchStatus::not_compared, reason);
    }
    return {.detail = "it was not launched"};
  }
  LaunchResult right{LaunchStatus::right, expected.sampled ? "in a sample of its work-groups" : ""};
  if (!is_run_as_captured(test, file, target)) return right;
  if (const std::optional<Mismatch> wrong = wrong_value_in_application(std::move(expected), file)) {
    return {LaunchStatus::wrong_in_application, oracles::mismatch_text(*wrong), wrong->line};
  }
  return right;
}

}  // namespace clstress
