#include "cli/kernel_results.hpp"

#include <algorithm>
#include <set>

#include "campaign/launch_results.hpp"
#include "capture/case_files.hpp"
#include "capture/includes.hpp"
#include "cli/summaries.hpp"
#include "cli/terminal.hpp"
#include "core/json.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "reports/reports.hpp"

namespace clstress::cli {
namespace {

std::string captured_line_text(const TestCase& test, const fs::path& file, unsigned line) {
  if (line == 0) return "";
  std::string text = fmt::format("{}:{}", file.string(), line);
  const capture::SourceLine origin = capture::line_before_inlining(test.source, line);
  if (origin.file.empty() && origin.line == line) return text;
  return fmt::format("{} (line {} of {})", text, origin.line,
                     origin.file.empty() ? "the program" : origin.file);
}

KernelResult result_of_launch(const TestCase& test, const fs::path& file, const std::string& target,
                              const fs::path& campaign, const Summary& summary) {
  const LaunchResult stored =
      read_launch_result(campaign, target, file).value_or(LaunchResult{.detail = "it was not run"});
  KernelResult result{.kernel = test.launch.kernel,
                      .target = target,
                      .status = stored.status,
                      .detail = stored.detail,
                      .file = file,
                      .place = captured_line_text(test, file, stored.line),
                      .launches = 1};
  if (result.status >= LaunchStatus::fails) {
    const auto finding = std::ranges::find_if(summary.findings, [&](const Finding& one) {
      return one.target.name == target && std::ranges::count(one.members, file.string()) != 0;
    });
    if (finding == summary.findings.end()) {
      result.status = LaunchStatus::not_compared;
      result.detail = "this was not confirmed: " + result.detail;
    } else {
      result.finding = finding->id;
      result.repro = fs::proximate(finding->dir) / source_file_name("repro", finding->repro.source);
      if (result.status == LaunchStatus::fails) result.detail = finding->title;
    }
  }
  const std::set compared{LaunchStatus::right, LaunchStatus::wrong_in_application,
                          LaunchStatus::miscompiled};
  result.compared = compared.contains(result.status) ? 1 : 0;
  return result;
}

void add_launch(KernelResult& kernel, KernelResult launch) {
  if (kernel.launches == 0 || launch.status > kernel.status) std::swap(kernel, launch);
  kernel.launches += launch.launches;
  kernel.compared += launch.compared;
}

std::string launch_status_text(LaunchStatus status) {
  const std::string text = replace_all(name_of(status), "-", " ");
  if (status == LaunchStatus::right) return paint(Colour::green, text);
  return paint(status >= LaunchStatus::wrong_in_application ? Colour::red : Colour::yellow, text);
}

void print_kernel_advice(const KernelResult& result) {
  const std::string kernel = paint(Colour::bold, printable(result.kernel));
  if (result.status == LaunchStatus::undefined) {
    print_line(fmt::format("\n{} has undefined behaviour of its own: {}", kernel,
                           printable(result.detail)));
  } else if (result.status == LaunchStatus::wrong_in_application) {
    print_line(fmt::format(
        "\n{} is right on {} now, but in the application {}.\n  Give triage the application's "
        "variables with --env.",
        kernel, printable(result.target), printable(result.detail)));
  } else {
    print_line(fmt::format("\n{} {} on {}: {}", kernel,
                           result.status == LaunchStatus::fails ? "fails" : "is miscompiled",
                           printable(result.target), printable(result.detail)));
  }
  if (!result.place.empty()) print_line("  At:          " + printable(result.place));
  if (!result.repro.empty()) print_line("  Reproducer:  " + printable(result.repro.string()));
}

}  // namespace

std::vector<KernelResult> kernel_results(const Plan& plan, const fs::path& campaign,
                                         const Summary& summary) {
  std::map<std::pair<std::string, std::string>, KernelResult> by_kernel;
  std::set<fs::path> folders;
  for (const InputFile& input : plan.files) {
    if (!input.is_captured) continue;
    const TestCase test = plan.read(input.path);
    folders.insert(input.path.parent_path());
    for (const PlannedTarget& planned : plan.targets) {
      add_launch(by_kernel[{test.launch.kernel, planned.target.name}],
                 result_of_launch(test, input.path, planned.target.name, campaign, summary));
    }
  }
  std::vector<KernelResult> results;
  for (auto& [key, result] : by_kernel) results.push_back(std::move(result));
  for (const fs::path& folder : folders) {
    for (const auto& [kernel, why] : capture::read_skipped_kernels(folder)) {
      results.push_back({.kernel = kernel, .detail = "not captured: " + why});
    }
  }
  std::ranges::stable_sort(results, std::greater(), &KernelResult::status);
  return results;
}

void print_kernel_results(const std::vector<KernelResult>& results) {
  std::vector<std::vector<std::string>> rows(1);
  for (const char* heading : {"KERNEL", "TARGET", "COMPARED", "RESULT"}) {
    rows.front().push_back(paint(Colour::dim, heading));
  }
  unsigned launches = 0;
  unsigned compared = 0;
  for (const KernelResult& result : results) {
    std::string text = launch_status_text(result.status);
    if (result.status <= LaunchStatus::right && !result.detail.empty()) {
      text += printable(fmt::format(": {}{}{}", result.detail, result.place.empty() ? "" : ", at ",
                                    result.place));
    }
    rows.push_back({printable(result.kernel), printable(result.target),
                    fmt::format("{} of {}", result.compared, result.launches), text});
    launches += result.launches;
    compared += result.compared;
  }
  print_line("\n" + table_text(rows));
  print_line(fmt::format("Captured launches compared: {} of {}.", count_text(compared),
                         count_text(launches)));
  for (const KernelResult& result : results) {
    if (result.status > LaunchStatus::right) print_kernel_advice(result);
  }
}

std::string summary_json_with(const Summary& summary, const std::vector<KernelResult>& results) {
  Json all = Json::parse(campaign_report(summary, ReportFormat::json));
  for (const KernelResult& value : results) {
    Json json;
    CLSTRESS_WRITE_KEYS(kernel, target, status, detail, file, place, launches, compared, finding,
                        repro)
    all["kernels"].push_back(std::move(json));
  }
  return json_text(all, 2);
}

}  // namespace clstress::cli
