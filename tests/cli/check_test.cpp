#include "core/case_file.hpp"
#include "tests/support/field_icd.hpp"
#include "tests/support/workspace.hpp"

namespace clstress::testing {
namespace {

using ::testing::HasSubstr;
using Check = Workspace;

const std::string copy_kernel = "kernel void k(global int *p) {\n  p[0] = 1;\n}\n";

TEST_F(Check, TakesFilesAsPeopleSaveThem) {
  put("in/crlf.CL", replace_all(copy_kernel, "\n", "\r\n"));
  put("in/marked.cl", "\xef\xbb\xbf" + copy_kernel);
  put("in/latin \"1\".cl", "// r\xe9sultat\n" + copy_kernel);
  put("in/it's a folder/beside.h", "#define ONE 1\n");
  put("in/it's a folder/includes.cl",
      "#include \"beside.h\"\nkernel void k(global int *p) { *p = ONE; }\n");
  const CliResult result = run_clstress(
      {"check", at("in"), "-", "-t", driver_path("pocl3"), "--depth", "build", "--json"}, {},
      copy_kernel);
  EXPECT_EQ(result.status, 0) << result.err;
  const std::vector<Json> outcomes = json_lines(result.out);
  EXPECT_EQ(outcomes.size(), 5U);
  for (const Json& outcome : outcomes) EXPECT_EQ(outcome["verdict"], "success") << outcome;
}

TEST_F(Check, NamesTheEncodingWhenThatIsWhyADriverRefuses) {
  std::string wide = "\xff\xfe";
  for (const char c : copy_kernel) wide += {c, '\0'};
  const Words flags{"-t", driver_path("pocl3"), "--depth", "build"};
  EXPECT_THAT(json_of(Words{"check", put("wide.cl", wide)} + flags, 0).value("hint", ""),
              HasSubstr("UTF-16"));
  const std::string pasted = replace_all(copy_kernel, "  p", "\xc2\xa0p");
  EXPECT_THAT(json_of(Words{"check", put("pasted.cl", pasted)} + flags, 0).value("hint", ""),
              HasSubstr("line 2 has a no-break space"));
}

TEST_F(Check, GivesARateAndStopsAtTheDepth) {
  const Words command{"check", put("k.cl", fake_kernel("binary:segv:6/10")), "-t", fake_icd_path(),
                      "--env", "FAKE_ICD_COUNTER=" + at("counter")};
  EXPECT_EQ(json_of(command + Words{"--depth", "build"}, 0)["verdict"], "success");
  const Json outcome = json_of(command + Words{"--repeat", "10"}, 1);
  EXPECT_EQ(outcome["failed"], 6);
  EXPECT_EQ(outcome["runs"], 10);
  EXPECT_EQ(outcome["signal"], "SIGSEGV");
}

TEST_F(Check, DoesNotBlameAFileForThoseBeforeIt) {
  put("in/a.cl", copy_kernel);
  put("in/b.cl", fake_kernel("build:segv:after=1"));
  const CliResult result = run_clstress({"check", at("in"), "-t", fake_icd_path(), "--json"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(json_lines(result.out).at(1).value("hint", ""), HasSubstr("in the same process"));
}

TEST_F(Check, BlamesTheKernelForItsOwnFaults) {
  put("in/wild.cl", "kernel void k(global int *p, int n) { p[n << 28] = 1; }\n");
  put("in/endless.cl", "kernel void k(volatile global int *p) { while (p[0] == 0) {} }\n");
  const CliResult result = run_clstress({"check", at("in"), "-t", driver_path("rusticl"), "--depth",
                                         "launch", "--timeout", "3", "--json"});
  EXPECT_EQ(result.status, 0) << result.out;
  const Json wild = json_lines(result.out).at(1);
  EXPECT_EQ(wild["verdict"], "crash");
  EXPECT_EQ(wild["blame"], "kernel");
}

TEST_F(Check, ReachesTheBackEndByDefaultAndRunsOnlySoundBodies) {
  for (const char* name : {"address-space-cast-away.cl", "constant-pointer-table.cl"}) {
    put(std::string("in/") + name, read_file(case_path(name)));
  }
  put("in/endless.cl", "kernel void k(volatile global int *p) { while (p[0] == 0) {} }\n");
  put("in/sound.cl", "kernel void k(global int *p) { p[get_global_id(0)] = 1; }\n");
  put("in/wild.cl", "kernel void k(global int *p, int n) { p[n << 28] = 1; }\n");
  const CliResult result =
      run_clstress({"check", at("in"), "-t", driver_path("rusticl"), "--json"});
  EXPECT_EQ(result.status, 1);
  const std::vector<Json> outcomes = json_lines(result.out);
  ASSERT_EQ(outcomes.size(), 5U);
  EXPECT_EQ(outcomes[0]["kind"], "crash");
  EXPECT_EQ(outcomes[1]["kind"], "crash");
  EXPECT_EQ(outcomes[3]["compared"], true);
  for (const Json& unproved : {outcomes[2], outcomes[4]}) {
    EXPECT_EQ(unproved["verdict"], "success") << unproved;
    EXPECT_FALSE(unproved.contains("compared")) << unproved;
  }
}

TEST_F(Check, FindsAWrongResultWithNoFlagAndNoOtherDriverInView_pocl7) {
  const std::string vendors = fs::path(driver_path("pocl7")).parent_path();
  const CliResult result = run_clstress(
      {"check", source_path("tests/results/partial-group-flag.cl"), "-t", driver_path("pocl7")},
      {{"OCL_ICD_VENDORS", vendors}});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("leaves 0x63 at byte 0 of 'out', where 0x7 is right"));
}

TEST_F(Check, SaysWhyNothingWasCompared) {
  const Words oclgrind{"-t", driver_path("oclgrind"), "--depth", "launch"};
  EXPECT_THAT(
      run_clstress(Words{"check", put("racy.cl", "kernel void k(global int *p) {\n  *p += 1;\n}")} +
                   oclgrind)
          .out,
      HasSubstr("results were not compared: line 2: "));
  const TargetRequest stub = field_request("stub");
  Words idle{"check", at("k.cl"), "-t", stub.names.front()};
  for (const auto& [name, value] : stub.environment)
    idle = idle + Words{"--env", name + "=" + value};
  for (const std::string store : {"= abs(-1)", "*= 2"}) {
    put("k.cl", "kernel void k(global int *p) { p[get_global_id(0)] " + store + "; }");
    EXPECT_THAT(json_of(idle, 0).value("not_compared", ""), HasSubstr("does not execute"));
  }
}

TEST_F(Check, NamesAnArgumentThatNoKernelHas) {
  put("k.case.json", R"({"launch": {"arguments": {"q": 1}}})");
  expect_refusal(run_clstress({"check", put("k.cl", copy_kernel), "-t", fake_icd_path()}),
                 "no kernel has the argument \"q\"");
  expect_refusal(run_clstress({"mutate", at("k.cl"), "-o", at("mutants")}), "no kernel has");
  expect_refusal(run_clstress({"fuzz", "--seeds", at("k.cl"), "-o", at("night"), "--runs", "0",
                               "-t", fake_icd_path()}),
                 "no kernel has");

  // A stored case runs all the same.
  write_case(at("k.cl"), read_case(at("k.cl")));
  const CliResult stored =
      run_clstress({"check", at("k.cl"), "-t", fake_icd_path(), "--depth", "build"});
  EXPECT_EQ(stored.status, 0);
  EXPECT_THAT(stored.err, HasSubstr("no kernel has the argument \"q\""));
}

TEST_F(Check, DoesNotPassACaseWhoseWorkerIsAlwaysKilled) {
  const CliResult result = run_clstress(
      {"check", put("k.cl", copy_kernel), "--command", "sh " + put("cc", "kill -TERM $$") + " {}"});
  EXPECT_EQ(result.status, 2) << result.out;
  EXPECT_THAT(result.err, HasSubstr("has no result"));
}

TEST_F(Check, RefusesBadInput) {
  const Words fake{"-t", fake_icd_path()};
  make_folder(at("empty"));
  expect_refusal(run_clstress(Words{"check", at("missing.cl")} + fake), "no such file");
  expect_refusal(run_clstress(Words{"check", at("empty")} + fake), "no .cl file");
  expect_refusal(run_clstress(Words{"check", put("huge.cl", std::string(33 << 20, ' '))} + fake),
                 "limit of 32M");
  put("k.case.json", "{\"options\": ");
  expect_refusal(run_clstress(Words{"check", put("k.cl", copy_kernel)} + fake), "k.case.json");
}

}  // namespace
}  // namespace clstress::testing
