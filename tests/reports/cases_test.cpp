// Every crash and hang of tests/cases gives a repro.c that fails at the same stage in the same way.
#include "language/parser.hpp"
#include "tests/reports/repro.hpp"
#include "tests/support/case_table.hpp"
#include "watchdog/targets.hpp"

namespace clstress::testing {
namespace {

class ReproOfCase : public Repro, public ::testing::WithParamInterface<CaseRow> {};

TEST_P(ReproOfCase, FailsTheSameWay) {
  const CaseRow& row = GetParam();
  Finding finding{.target = select_targets({.names = {driver_path(row.driver)}}).front(),
                  .depth = parse_name<Depth>(row.depth),
                  .repro = {.source = read_file(case_path(row.file)), .options = row.options}};
  finding.kernels = Parser(finding.target.dialect).parse(finding.repro)->kernels;
  finding.valid = row.valid == "yes";
  finding.outcome = {.verdict = parse_name<Verdict>(row.verdict),
                     .stage = parse_name<Stage>(row.stage)};
  // Healthy builds take under half of this CPU time. At the limit the shell's child gets SIGKILL.
  const int seconds = row.driver.starts_with("pocl") ? 6 : 3;
  const std::string output = run(
      finding, row.verdict == "hang" ? fmt::format("(ulimit -t {}; ./repro)", seconds) : "./repro");

  const std::map<std::string, int> statuses{
      {"", 137}, {"SIGABRT", 134}, {"SIGSEGV", 139}, {"exit 9", 9}};
  const std::map<std::string, std::string> last_calls{
      {"build", "clBuildProgram"},
      {"binary", "clGetProgramInfo"},
      {"kernel", "clCreateKernelsInProgram"},
      {"args", "clGetKernelInfo"},
      {"launch", "clEnqueueNDRangeKernel|clFinish"}};
  EXPECT_TRUE(contains(output, "device: " + finding.target.device)) << output;
  EXPECT_THAT(calls_of(output).back(), ::testing::MatchesRegex(last_calls.at(row.stage))) << output;
  EXPECT_THAT(output, ::testing::EndsWith(fmt::format("status {}\n", statuses.at(row.ends_by))));

  finding.repro.source = replace_all(std::string(10, '-'), "-", "  a[b] = c;\n");
  const std::string program = finding_program(finding);
  EXPECT_LT(std::ranges::count(program, '\n'), finding.outcome.stage < Stage::args ? 50 : 90)
      << program;
}

INSTANTIATE_TEST_SUITE_P(Cases, ReproOfCase, ::testing::ValuesIn(crashes_and_hangs()),
                         [](const auto& row) { return row.param.name(); });

}  // namespace
}  // namespace clstress::testing
