#include <gmock/gmock.h>

#include "core/files.hpp"
#include "core/json.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "reports/diff.hpp"
#include "reports/reports.hpp"
#include "reports/stack_trace.hpp"
#include "reports/tracker.hpp"
#include "tests/reports/samples.hpp"

namespace clstress::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// What a tool prints for a file with this text, which it must accept.
std::string tool_output(std::vector<std::string> words, const std::string& text) {
  const ScratchFolder folder;
  write_file(folder.path() / "input", text, Durability::cached);
  words.emplace_back("input");
  const Completion tool = run_process({.words = words, .directory = folder.path()}, 120);
  EXPECT_EQ(tool.exit_code, 0) << tool.output;
  return tool.output;
}

std::string xpath_of(const std::string& xml, const std::string& query) {
  return std::string(trim(tool_output({"xmllint", "--xpath", query}, xml)));
}

TEST(Markdown, SaysWhatMaintainersAskFor) {
  const std::string report = finding_report(full_finding());
  EXPECT_THAT(report, StartsWith("# pocl: Stack overflow in walk_regions\n"));
  const char* stack =
      "#0   malloc (libc.so.6+0x10)\n#1   libpocl.so.2+0x20\n"
      "#2   walk at walk.cc:7 (libpocl.so.2+0x30)\n     ... #1 to #2 repeat 99 more times\n```";
  for (const char* part : {"cc repro.c -o repro -lOpenCL\n./repro\n",
                           "```c\nkernel void k(global int *out) {\n",
                           "`-cl-std=CL1.2`",
                           "is valid OpenCL C",
                           "overflows its stack and dies of SIGSEGV in clGetProgramInfo",
                           "4 of 5 runs",
                           "It is a regression",
                           "Assertion `region' failed.",
                           "unused value",
                           "Stack dump:",
                           stack,
                           "Store a constant",
                           "-  *out = *out + 1;\n+  *out = 1;\n",
                           "`-cl-opt-disable`",
                           "| rusticl | OpenCL 3.0 | builds |",
                           "3.1+debian",
                           "Debian 12",
                           "Linux 6.1.0",
                           "Some CPU",
                           "Some GPU [1002:73bf]",
                           "github.com/pocl/pocl",
                           "a fuzzer for OpenCL compilers",
                           "inside.\n\n```sh",
                           "|\n\n## Environment",
                           "|\n\nLikely tracker"}) {
    EXPECT_THAT(report, HasSubstr(part));
  }
}

TEST(Markdown, GivesTheDiagnosisAndTheOrigin) {
  const std::string report = finding_report(diagnosed_finding());
  for (const char* part :
       {"The culprit is `workitemloops`. It works with POCL_WORK_GROUP_METHOD=cbs.",
        "The attached `before.ll`", "```sh\nopt -passes=loops before.ll\n```",
        "3.0 works, and 3.1 is the first that fails", "reports/found/pocl-walk",
        "began as a mutant of the seed loops/walk.cl.", "The reproducer passes on Mesa 22.3.6."}) {
    EXPECT_THAT(report, HasSubstr(part));
  }
  EXPECT_THAT(
      campaign_report({.findings = {diagnosed_finding()}}, ReportFormat::sarif),
      AllOf(HasSubstr(R"("culprit": "workitemloops")"), HasSubstr(R"("last_good": "3.0")")));
}

TEST(Markdown, OnlyAComparedLaunchVouchesForAResult) {
  Finding finding{.kind = FindingKind::wrong_result, .outcome = {.stage = Stage::launch}};
  finding.other_targets = {
      {.target = "a", .stage = Stage::release, .release = "A 1", .compared = true},
      {.target = "b", .stage = Stage::release, .release = "B 1", .compared = false},
      {.target = "c", .stage = Stage::binary, .release = "C 1", .compared = false}};
  EXPECT_THAT(
      finding_report(finding),
      AllOf(HasSubstr("passes on A 1.\n"), HasSubstr("| A 1 | gives the right result |"),
            HasSubstr("| B 1 | runs, but was not compared |"), HasSubstr("| C 1 | builds |")));
}

TEST(Markdown, ListsACauseOnceWithAColumnForEachTarget) {
  Summary summary{.targets = {{.target = {.name = "rusticl", .version = "OpenCL 3.0"}}},
                  .findings = std::vector(3, full_finding())};
  summary.findings[1].id = "b";
  summary.findings[2].id = "c";
  summary.findings[2].target.driver_version = "7.1";
  summary.findings[0].cause = summary.findings[2].cause = "c";
  const std::string report = campaign_report(summary, ReportFormat::markdown);
  for (const char* part : {"Findings: 3. Causes: 2.", "| pocl 3.1 | pocl 7.1 | rusticl |",
                           "| **fails** `00c0ffee` | **fails** `c` | builds | yes | 24 |",
                           "| **fails** `b` |  | builds | yes | 12 |", "| `findings/c` |"}) {
    EXPECT_THAT(report, HasSubstr(part));
  }
  EXPECT_THAT(report, Not(HasSubstr("as finding `c`")));
}

TEST(Markdown, LeavesOutWhatIsNotKnown) {
  const std::string report = finding_report(hostile_summary().findings[2]);
  std::vector<std::string_view> headings = split(report, '\n');
  std::erase_if(headings, [](std::string_view line) { return !line.starts_with("## "); });
  EXPECT_THAT(headings,
              ::testing::ElementsAre("## Steps to reproduce", "## Expected", "## Actual"));
  EXPECT_THAT(report, AllOf(HasSubstr("still busy after 60s"), Not(HasSubstr("tracker")),
                            Not(HasSubstr("\n\n\n"))));
}

TEST(Markdown, ShowsTheDiagnosticThatInvalidCodeShouldGet) {
  Finding finding = full_finding();
  finding.valid = false;
  finding.diagnostic = "error: changes address space of pointer";
  EXPECT_THAT(finding_report(finding), HasSubstr("like this:\n\n```text\n" + finding.diagnostic));
}

TEST(Markdown, HostileTextChangesNoStructure) {
  const auto structure = [](const Summary& summary) {
    const std::string xml = tool_output({"cmark-gfm", "--extension", "table", "--to", "xml"},
                                        campaign_report(summary, ReportFormat::markdown));
    std::map<std::string, std::string> counts;
    for (const std::string node :
         {"heading", "code_block", "table_cell", "html_inline", "html_block"}) {
      counts[node] = std::to_string(split(replace_all(xml, "<" + node, "\1"), '\1').size() - 1);
    }
    return counts;
  };
  Summary hostile = hostile_summary();
  Summary plain = hostile;
  plain.targets[0].target = full_finding().target;
  plain.findings[0] = diagnosed_finding();
  plain.targets[0].target.name = plain.findings[0].target.name = "plain";
  plain.findings[0].valid = false;
  plain.findings[0].diagnostic = "error";
  plain.findings[0].target.environment["POCL_NAME"] = "value";
  EXPECT_EQ(structure(hostile), structure(plain));
  EXPECT_THAT(finding_report(hostile.findings[0]), HasSubstr("cannot be shown here exactly"));
}

TEST(Markdown, HugeFindingsStayPasteable) {
  Finding finding = full_finding();
  finding.repro.source = "first line\n" + std::string(1 << 20, 'x') + "\nlast line\n";
  finding.outcome.log = finding.outcome.output = std::string(1 << 20, 'y');
  const std::string report = finding_report(finding);
  EXPECT_LT(report.size(), 65536U);
  EXPECT_THAT(report,
              AllOf(HasSubstr("first line"), HasSubstr("left out"), HasSubstr("last line")));
}

TEST(Markdown, DescribesEachKindOfWrongResult) {
  Finding finding{.kind = FindingKind::wrong_result,
                  .repro = {.source = "kernel void k(...) {\n  out[3] = f(x);\n}\n"},
                  .valid = true};
  const auto report_of = [&](KernelArgument out, Mismatch mismatch) {
    out.name = mismatch.buffer;
    mismatch.kernel = "k";
    finding.kernels = {{"k", {out}}};
    finding.outcome.mismatch = mismatch;
    return replace_all(finding_report(finding), "\\", "");
  };
  const KernelArgument floats{.kind = ArgumentKind::global, .bytes = 4};
  const Mismatch range{.buffer = "out",
                       .offset = 12,
                       .bytes = 4,
                       .expected = 0x3f800000,
                       .actual = 0x40000001,
                       .is_float = true,
                       .expected_high = 0x40000000,
                       .nan_is_right = true,
                       .is_inaccuracy = true,
                       .line = 2};
  EXPECT_THAT(report_of(floats, range),
              AllOf(HasSubstr("out[3] should be between 1 (0x3f800000) and 2 (0x40000000), or NaN"),
                    HasSubstr("out[3] is 2.0000002 (0x40000001). This is a matter of accuracy"),
                    HasSubstr("/* line 2 */ out[3] = f(x);")));
  const Json sarif = Json::parse(campaign_report({.findings = {finding}}, ReportFormat::sarif));
  const Json& result = sarif.at("/runs/0/results/0"_json_pointer);
  EXPECT_EQ(result.at("level"), "warning");
  EXPECT_EQ(result.at("/locations/0/physicalLocation/region/startLine"_json_pointer), 2);

  EXPECT_THAT(report_of({.kind = ArgumentKind::global, .bytes = 8}, {.buffer = "out",
                                                                     .offset = 10,
                                                                     .bytes = 2,
                                                                     .expected = 0x7e00,
                                                                     .actual = 0xbe00,
                                                                     .is_float = true,
                                                                     .nan_is_right = true}),
              AllOf(HasSubstr("byte 2 of out[1] should be NaN."), HasSubstr("is -1.5 (0xbe00).")));
  EXPECT_THAT(
      report_of(
          {.kind = ArgumentKind::image, .type = "image2d_t", .channel = ScalarKind::signed_integer},
          {.buffer = "out", .offset = 16 * 35 + 4, .bytes = 4, .actual = 0xffffffff}),
      HasSubstr("channel y of texel (3, 2) of 'out' is -1 (0xffffffff)"));
  EXPECT_THAT(report_of({}, {.expected_output = "sum 36\n", .actual_output = "sum 7\n"}),
              AllOf(HasSubstr("in any order.\n\n```text\nsum 36\n"),
                    HasSubstr("output is wrong.\n\n```text\nsum 7\n")));
  finding.repro.launch.arguments["out"].expect = {5};
  EXPECT_THAT(report_of({.kind = ArgumentKind::global, .bytes = 4, .fields = {{0, 4}}},
                        {.buffer = "out", .bytes = 4, .expected = 5, .assumed = true}),
              HasSubstr("the user expects, out[0] should be 5"));
}

TEST(Stack, EndsAtTheCallIntoTheDriver) {
  EXPECT_EQ(stack_text({{.module = "libpocl.so.2",
                         .function = "f(std::__cxx11::basic_string<char, std::char_traits<char>, "
                                     "std::allocator<char> >)"},
                        {.module = "clstress-worker"},
                        {.module = "libc.so.6"}}),
            "#0   f(std::string) (libpocl.so.2+0x0)\n");
}

TEST(Diff, AppliesWithPatch) {
  const auto lines = [](const std::set<int>& changed, const std::set<int>& removed) {
    std::string text;
    for (int i = 0; i < 30; ++i) {
      if (!removed.contains(i))
        text += fmt::format("{} {}\n", changed.contains(i) ? "new" : "line", i);
    }
    return text;
  };
  const std::string before = lines({}, {12});
  EXPECT_EQ(diff_text(before, before), "");
  for (const std::string& after :
       {lines({0}, {12}), lines({29}, {12}), lines({}, {}), lines({}, {0, 12, 29}),
        lines({2, 6, 20}, {27}), "#pragma first\n" + before, before + "last\n"}) {
    const ScratchFolder folder;
    const fs::path kernel = folder.path() / "repro.cl";
    write_file(kernel, before, Durability::cached);
    EXPECT_THAT(tool_output({"patch", "--fuzz=0", kernel}, diff_text(before, after)),
                Not(HasSubstr("offset")));
    EXPECT_EQ(read_file(kernel), after) << diff_text(before, after);
  }
}

TEST(Tracker, AddsTheProjectWhoseCodeFailed) {
  Finding finding{.target = {.platform = "rusticl"}};
  finding.outcome.frames = {{.module = "libc.so.6"}, {.module = "libclang-cpp.so.15"}};
  EXPECT_THAT(finding_report(finding), HasSubstr("[Mesa]"));
  EXPECT_EQ(likely_trackers(finding).at(1).project, "LLVM");
  finding.target.platform = "clang-19";
  EXPECT_EQ(likely_trackers(finding).size(), 1U);
}

TEST(Sarif, HasWhatGitHubNeedsAndLeavesOutMarkedFindings) {
  Summary summary = hostile_summary();
  const Json log = Json::parse(campaign_report(summary, ReportFormat::sarif));
  EXPECT_EQ(log.at("version"), "2.1.0");
  const Json& results = log.at("runs").at(0).at("results");
  ASSERT_EQ(results.size(), 2U);
  EXPECT_THAT(results[0].at("message").value("text", ""),
              AllOf(HasSubstr("</script>"), HasSubstr("{{{{title}}}}")));
  EXPECT_FALSE(results[0].contains("baselineState"));
  EXPECT_EQ(results[1].at("ruleId"), "hang");
  const Json& place = results[1].at("locations").at(0).at("physicalLocation");
  EXPECT_EQ(place.at("artifactLocation").at("uri"), "findings/0000face/repro.cl");
  for (const char* key : {"startLine", "startColumn", "endLine", "endColumn"}) {
    EXPECT_EQ(place.at("region").at(key), 1) << key;
  }
  for (const Json& rule : log.at("/runs/0/tool/driver/rules"_json_pointer)) {
    for (const char* key : {"shortDescription", "fullDescription", "help"}) {
      EXPECT_NE(rule.at(key).at("text"), "") << key;
    }
  }
  const auto line_hash = "/partialFingerprints/primaryLocationLineHash"_json_pointer;
  EXPECT_NE(results[0].at(line_hash), results[1].at(line_hash));

  summary.findings[2].repro.source = "kernel void reduced() {}";
  summary.findings[2].novelty = Novelty::present;
  const Json compared = Json::parse(campaign_report(summary, ReportFormat::sarif));
  EXPECT_EQ(compared.at("/runs/0/results/0/baselineState"_json_pointer), "new");
  EXPECT_EQ(compared.at("/runs/0/results/1/baselineState"_json_pointer), "unchanged");
  EXPECT_EQ(compared.at("/runs/0/results/1"_json_pointer).at(line_hash), results[1].at(line_hash));
}

TEST(Junit, FailsOpenFindingsAndSkipsMarkedOnes) {
  const std::string xml = campaign_report(hostile_summary(), ReportFormat::junit);
  EXPECT_EQ(xpath_of(xml, "concat(/*/@tests, count(//testcase), /*/@failures, count(//failure))"),
            "4422");
  EXPECT_EQ(xpath_of(xml, "string(//skipped/@message)"),
            "filed: https://example.org/issues/1?a=1&b=<2>");
  EXPECT_EQ(xpath_of(xml, "string(//testsuite[@name='quiet']/testcase/@name)"), "no findings");
  EXPECT_THAT(xpath_of(xml, "string(//failure[@type='crash'])"),
              HasSubstr("<!--<script> ]]> &amp; ````"));
}

TEST(Json, IsTheSummarysOwn) {
  const Summary summary{.findings = {full_finding()}};
  EXPECT_EQ(campaign_report(summary, ReportFormat::json), json_text(summary, 2) + "\n");
}

TEST(Machine, AgreesWithTheSystemsTools) {
  const Machine machine = describe_machine();
  EXPECT_EQ(machine.kernel + "\n", run_process({.words = {"uname", "-srm"}}, 60).output);
  EXPECT_THAT(read_file("/etc/os-release"), HasSubstr("PRETTY_NAME=\"" + machine.os + "\""));
  EXPECT_NE(machine.cpu, "");
}

}  // namespace
}  // namespace clstress::testing
