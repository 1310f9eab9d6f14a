// Re-creations of failures that programmers met in the field: each is found from the built-in
// seeds, reduced and explained by the commands that a user would run.
#include <gmock/gmock.h>

#include <regex>

#include "core/case_file.hpp"
#include "core/json.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "reference/execute.hpp"
#include "tests/support/cli.hpp"
#include "tests/support/field_icd.hpp"

namespace clstress {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class FieldReport : public ::testing::Test {
 protected:
  // Runs the command, which must find the fault and reduce it. Mutants may also meet bugs of the
  // real driver underneath; those have none of its signature.
  void find(const std::string& fault, std::vector<std::string> words) {
    fault_ = fault;
    const TargetRequest request = testing::field_request(fault);
    words.insert(words.end(),
                 {"-o", scratch_.path() / "campaign", "-j", "1", "--json", "-t", request.names[0]});
    for (const auto& [name, value] : request.environment)
      words.insert(words.end(), {"--env", name + "=" + value});
    // With Oclgrind as the machine's one other device, comparisons are cheap.
    const testing::CliResult result =
        testing::run_clstress(words, {{"OCL_ICD_VENDORS", testing::driver_path("oclgrind")}});
    ASSERT_EQ(result.status, 1) << result.err;
    summary_ = parse_json(result.out, "the summary");
    const Json& findings = summary_["findings"];
    const std::map<std::string, std::string> signs{
        {"read-modify-write", "field_icd"},       {"address-space", "field_icd"},
        {"float3-image", "vector of three"},      {"large-launch", "CL_INVALID_COMMAND_QUEUE"},
        {"lost-builtin", "implicit declaration"}, {"rhadd", "launch: "}};
    const auto own = std::find_if(findings.begin(), findings.end(), [&](const Json& finding) {
      return finding["signature"].get<std::string>().find(signs.at(fault)) != std::string::npos;
    });
    ASSERT_TRUE(own != findings.end()) << result.err;
    finding_ = *own;
    folder_ = finding_["dir"].get<std::string>();
    ASSERT_EQ(finding_["reduced"], true);
    kernel_ = read_case(folder_ / "repro.cl").source;
    report_ = read_file(folder_ / "report.md", most_kernel_bytes);
    EXPECT_EQ(testing::run_clstress({"replay", folder_}).status, 1);
  }

  void fuzz(const std::string& fault, std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"fuzz", "--seed", "1", "--no-coverage"});
    find(fault, flags);
  }

  std::string output_of_repro_c() const {
    const fs::path program = scratch_.path() / "repro";
    const Completion built = run_process(
        {.words = {"cc", "-Wall", "-Werror", folder_ / "repro.c", "-o", program, "-lOpenCL"}}, 120);
    EXPECT_EQ(built.exit_code, 0) << built.output;
    const TargetRequest field = testing::field_request(fault_);
    Invocation run{.words = {program}, .environment = {{"OCL_ICD_VENDORS", field.names[0]}}};
    for (const auto& [name, value] : field.environment) run.environment[name] = value;
    return run_process(run, 120).output;
  }

  ScratchFolder scratch_;
  std::string fault_;
  Json summary_;
  Json finding_;
  fs::path folder_;
  std::string kernel_;
  std::string report_;
};

TEST_F(FieldReport, TheBuildNeverReturns) {
  ASSERT_NO_FATAL_FAILURE(fuzz("read-modify-write", {"--runs", "130", "-m", "store-to-rmw",
                                                     "--timeout", "1", "--oracle", "none"}));
  EXPECT_EQ(finding_["kind"], "hang");
  EXPECT_LT(kernel_.size(), 400) << kernel_;
  EXPECT_THAT(report_,
              AllOf(HasSubstr("is valid OpenCL C"), HasSubstr("The nearest variant that works")));
}

TEST_F(FieldReport, TheCompilerCrashesOnAMissingAddressSpace) {
  ASSERT_NO_FATAL_FAILURE(
      fuzz("address-space", {"--runs", "220", "-m", "wrong-parameter-space", "--oracle", "none"}));
  EXPECT_EQ(finding_["kind"], "crash");
  EXPECT_LT(kernel_.size(), 200) << kernel_;
  EXPECT_THAT(report_, AllOf(HasSubstr("should be refused with a diagnostic"),
                             HasSubstr("changes address space of pointer"),
                             HasSubstr("The nearest variant that works")));
}

TEST_F(FieldReport, AFloat3ShiftsTheImageAfterIt) {
  ASSERT_NO_FATAL_FAILURE(fuzz("float3-image", {"--runs", "60", "--oracle", "argument-echo"}));
  EXPECT_EQ(finding_["kind"], "wrong-result");
  EXPECT_LT(kernel_.size(), 200) << kernel_;
  EXPECT_THAT(finding_["outcome"]["mismatch"]["argument"].get<std::string>(),
              HasSubstr("image2d_t"));
  EXPECT_THAT(report_,
              AllOf(HasSubstr("beside a vector of three"), HasSubstr("Swap the arguments")));
  EXPECT_THAT(output_of_repro_c(), HasSubstr("wrong result: 0x0 "));
}

TEST_F(FieldReport, ALaunchFailsOnlyAtTheLargerSizeAndOnlySometimes) {
  // Oclgrind runs only the first and the last group, or it would take minutes at these sizes.
  ASSERT_NO_FATAL_FAILURE(find(
      "large-launch", {"stress", testing::source_path("seeds/large-launch/julia-set.cl"), "--axis",
                       "size", "--repeat", "30", "--group", "64", "--env", "OCLGRIND_QUICK=1"}));
  EXPECT_EQ(finding_["kind"], "launch-failure");
  std::uint64_t smallest_failing = UINT64_MAX;
  for (const Json& point : summary_["sweep"]) {
    const std::uint64_t items = point["value"];
    EXPECT_LT(point["failed"], point["runs"]) << point;
    if (!point["narrowed"]) {
      EXPECT_EQ(point["cause"], items > 1'000'000 ? "driver" : "") << point;
    }
    if (point["failed"] > 0) smallest_failing = std::min(smallest_failing, items);
  }
  EXPECT_THAT(smallest_failing, AllOf(::testing::Gt(1'000'000), ::testing::Lt(1920 * 1080)));
  EXPECT_LT(kernel_.size(), 300) << kernel_;
  EXPECT_THAT(report_, AllOf(HasSubstr("The smallest size that failed is"),
                             HasSubstr("within the device's stated limits")));
  bool has_failed = false;
  for (int run = 0; run < 25 && !has_failed; ++run) {
    has_failed =
        std::regex_search(output_of_repro_c(), std::regex("clFinish.*\nrepro: it returned -36"));
  }
  EXPECT_TRUE(has_failed);
}

TEST_F(FieldReport, AValidKernelIsRefused) {
  ASSERT_NO_FATAL_FAILURE(fuzz("lost-builtin", {"--runs", "110", "--oracle", "rejects-valid"}));
  EXPECT_EQ(finding_["kind"], "rejects-valid");
  EXPECT_LT(kernel_.size(), 120) << kernel_;
  EXPECT_THAT(kernel_, HasSubstr("clamp("));
  EXPECT_THAT(report_, ::testing::ContainsRegex("The case began as (a mutant of )?the seed "));
  EXPECT_THAT(report_, AllOf(HasSubstr("is valid OpenCL C"), HasSubstr("implicit declaration"),
                             HasSubstr("| builds")));
}

TEST_F(FieldReport, AMiscompilationIsCaughtAndStaysDefinedWhenReduced) {
  write_case(scratch_.path() / "probe.cl",
             {.source = R"(
    kernel void halve_rows(global float* out, int width, float gain) {
      local uint tile[8];
      size_t me = get_local_id(0);
      tile[me] = me * 3;
      barrier(CLK_LOCAL_MEM_FENCE);
      float sum = 0;
      for (int i = 0; i + 1 < width; i += 2) sum += gain * rhadd(tile[i], tile[i + 1]);
      out[get_global_id(0)] = sum + me;
    })",
              .launch = {.global = {16}, .local = {8}, .arguments = {{"width", {{8}}}}}});

  ASSERT_NO_FATAL_FAILURE(find("rhadd", {"triage", scratch_.path() / "probe.cl"}));
  EXPECT_LT(kernel_.size(), 200) << kernel_;
  EXPECT_THAT(kernel_, HasSubstr("rhadd("));
  EXPECT_THAT(report_, HasSubstr("The case began as the file probe.cl."));
  EXPECT_THAT(report_, HasSubstr("Build options that each avoid it: `-cl-opt-disable`"));
  EXPECT_THAT(output_of_repro_c(), HasSubstr("wrong result: "));
  const TestCase repro = read_case(folder_ / "repro.cl");
  Parser parser(full_dialect());
  EXPECT_EQ(reference::execute(repro, parser.parse(repro)->kernels, parser).at(0).obstacle, "");
}

}  // namespace
}  // namespace clstress
