// clstress stress on real drivers: what it launches, and whom it blames.
#include "core/process.hpp"
#include "language/parser.hpp"
#include "stress/launch_scaler.hpp"
#include "tests/reports/repro.hpp"
#include "tests/support/field_icd.hpp"
#include "tests/support/workspace.hpp"

namespace clstress::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string fill_kernel =
    "kernel void fill(global uint* out, int width, int height) {\n"
    "  int x = get_global_id(0), y = get_global_id(1);\n"
    "  if (x < width && y < height) out[(y * width + x) * STRIDE] = x;\n}\n";

class Stress : public Workspace {
 protected:
  Words stress(const std::string& driver, int stride) const {
    return {"stress", put("my kernel.cl", fill_kernel),  "-t", driver_path(driver), "--repeat", "2",
            "-D",     "STRIDE=" + std::to_string(stride)};
  }
};

TEST_F(Stress, WalksEveryAxisWithinTheLimits) {
  const Json summary = json_of(
      stress("rusticl", 1) + Words{"--size", "64x64", "--size", "320X200", "--axis", "size",
                                   "--axis", "group", "--axis", "buffer", "--axis", "local",
                                   "--axis", "queues", "--axis", "release", "--memory", "1G"},
      0);
  std::map<std::string, std::set<std::string>> causes;
  for (const Json& point : summary["sweep"]) {
    causes[point["axis"]].insert(point["cause"].get<std::string>());
    EXPECT_EQ(point["failed"], 0) << point;
    EXPECT_EQ(point["runs"], point["cause"] == "limit" ? 0 : 2) << point;
  }
  EXPECT_THAT(causes["size"], ElementsAre(""));
  for (const char* axis : {"group", "buffer", "local"}) {
    EXPECT_THAT(causes[axis], ElementsAre("", "limit")) << axis;
  }
  EXPECT_TRUE(causes["queues"].contains("") && causes["release"].contains(""));
}

// A buffer has 1 MiB, or one element for each work-item, and this kernel needs two.
TEST_F(Stress, FindsWhereAKernelOutgrowsItsBuffer) {
  const Json summary = json_of(
      stress("oclgrind", 2) + Words{"--env", "OCLGRIND_QUICK=1"} +
          Words{"--axis", "size", "--size", "512x128", "--size", "512x512", "-o", at("out")},
      0);
  EXPECT_TRUE(summary["findings"].empty());
  std::vector<std::string> results;
  for (const Json& point : summary["sweep"]) {
    results.push_back(point["label"].get<std::string>() + " " + point["cause"].get<std::string>());
  }
  EXPECT_THAT(results, ElementsAre("512x128 ", "512x256 ", "512x257 kernel", "512x512 kernel"));
  EXPECT_THAT(run_clstress({"status", at("out")}).out, HasSubstr("it runs out of bounds"));
  EXPECT_THAT(run_clstress({"report", at("out"), "--format", "markdown"}).out,
              HasSubstr("| 512x257 | 1 | 1 | kernel |"));
}

TEST_F(Stress, DoesNotBlameTheDriverForAnErrorWhenTheKernelIsOutOfBounds) {
  const TargetRequest field = field_request("large-launch");
  Words words{
      "stress", put("k.cl", "kernel void k(global int* p) { p[get_global_id(0) + 1] = 1; }\n"),
      "--axis", "size",
      "--size", "64",
      "--size", "2000000",
      "-t",     field.names[0],
      "--env",  "OCLGRIND_QUICK=1"};
  for (const auto& [name, value] : field.environment)
    words = words + Words{"--env", name + "=" + value};
  EXPECT_EQ(json_of(words, 0)["sweep"].back()["cause"], "kernel");
}

TEST_F(Stress, TellsWhoseFaultAnErrorIsOnAMachineWithoutOclgrind) {
  const std::string pocl(trim(read_file(driver_path("pocl7"))));
  // The fault needs a large launch, and one of so many is sure to meet it.
  put("k.case.json", R"({"depth": "launch", "launch": {"global": [1048576], "local": [64],
                         "arguments": {"p": {"bytes": 4194304}}, "load": {"queues": 16}}})");
  const auto blame_for = [&](const std::string& index) {
    const std::string kernel = "kernel void k(global int* p) { p[" + index + "] = 1; }\n";
    const std::string script = R"([ ! -d $0 ] || mount -t tmpfs none $0; exec "$@" 2>/dev/null)";
    const Words words =
        Words{"unshare", "-rm", "sh", "-ec", script, "/usr/lib/oclgrind"} +
        Words{build_path("bin/clstress"), "check", put("k.cl", kernel), "--json"} +
        Words{"-t", build_path("tests/libfield_icd.so"), "--env", "FIELD_ICD_DRIVER=" + pocl} +
        Words{"--env", "FIELD_ICD_FAULT=large-launch"};
    return Json::parse(run_process({.words = words}, 300).output).value("blame", "");
  };
  EXPECT_EQ(blame_for("get_global_id(0)"), "driver");
  EXPECT_EQ(blame_for("get_global_id(0) / 2"), "kernel");
}

TEST_F(Stress, KeepsARaceOfConcurrentBuildsAsOneFinding) {
  const Json summary = json_of({"stress", source_path("seeds/large-launch/sprite-compositor.cl"),
                                "-t", driver_path("oclgrind"), "--axis", "builders", "--size", "16",
                                "--repeat", "15", "--timeout", "3"},
                               1);
  ASSERT_EQ(summary["findings"].size(), 1U);
  EXPECT_EQ(summary["findings"][0]["kind"], "launch-failure");
  EXPECT_THAT(summary["findings"][0]["title"].get<std::string>(),
              ::testing::EndsWith(": The driver fails under concurrent builds"));
}

TEST_F(Stress, RefusesWhatItCannotSweep) {
  const Words words = stress("oclgrind", 1);
  expect_refusal(run_clstress(words + Words{"--size", "1920*1080"}), "1920x1080");
  expect_refusal(run_clstress(words + Words{"--width-arg", "wide"}), "'wide'");
  expect_refusal(run_clstress(words + Words{"--depth", "build"}), "always launches");
  expect_refusal(run_clstress({"stress", at("my kernel.cl"), "--command", "true {}"}),
                 "only compiles");
  const std::string broken = put("broken.cl", "kernel void k(global int* p) { *p = nope; }");
  expect_refusal(run_clstress({"stress", broken, "-t", "oclgrind"}), "does not build");
  put("my kernel.case.json", R"({"launch": {"load": {"queues": 0}}})");
  expect_refusal(run_clstress(words), "from 1 to 64");
}

TEST(LaunchScaler, ScalesWhatTheCaseGaveForItsOwnSize) {
  Parser parser(full_dialect());
  const TestCase test{
      .source =
          "kernel void k(global int* p, constant int* c, int n, int count) { p[get_global_id(0)] = "
          "*c; }",
      .launch = {
          .global = {100},
          .local = {50},
          .arguments = {
              {"p", {.bytes = 1200}}, {"c", {.bytes = 8}}, {"n", {{100}}}, {"count", {{3}}}}}};
  const ParsedCase parsed_case{test, parser.parse(test)};
  const Launch launch = LaunchScaler(parsed_case, {}).at({101, 10}).launch;
  EXPECT_THAT(launch.global, ElementsAre(1000));
  EXPECT_EQ(launch.arguments.at("p").bytes, 12000U);
  EXPECT_EQ(launch.arguments.at("c").bytes, 8U);
  EXPECT_THAT(launch.arguments.at("n").values, ElementsAre(1000));
  EXPECT_THAT(launch.arguments.at("count").values, ElementsAre(3));
}

using LoadedRepro = Repro;

TEST_F(LoadedRepro, MakesEveryLaunchAndBuild) {
  Finding finding{.target = select_targets({.names = {driver_path("pocl3")}}).front(),
                  .depth = Depth::launch};
  finding.repro.source =
      "kernel void a(global int* p) { printf(\"ran a\\n\"); }\nkernel void b() { printf(\"ran "
      "b\\n\"); }\n";
  finding.kernels = Parser(finding.target.dialect).parse(finding.repro)->kernels;
  for (const Load& load : {Load{2, true, 3, false}, Load{2, false, 1, true}}) {
    finding.repro.launch = {.global = {1}, .load = load};
    const std::string output = run(finding);
    const std::vector<std::string_view> lines = split(output, '\n');
    EXPECT_EQ(std::ranges::count(calls_of(output), "clBuildProgram"), load.builders) << output;
    EXPECT_EQ(std::ranges::count(lines, "ran a"), load.launches()) << output;
    EXPECT_EQ(std::ranges::count(lines, "ran b"), load.launches()) << output;
    EXPECT_THAT(output, HasSubstr("status 0"));
  }
}

}  // namespace
}  // namespace clstress::testing
