// triage, and what is done with its findings: replay, mark and a baseline.
#include "tests/support/workspace.hpp"

namespace clstress::testing {
namespace {

using ::testing::HasSubstr;

std::string kernel_with(const std::string& call) {
  return fmt::format(
      "int twice(int secret) {{ return 2 * secret; }}\n"
      "kernel void k(global int *p) {{\n  p[0] = twice(p[1]);\n  p[2] = {};\n  p[3] = 7;\n}}\n",
      call);
}

const std::string two_bugs = "build:segv@rotate(\nbinary:abort@clz(";

class Triage : public Workspace {
 protected:
  Words triage(const std::string& out, const Words& target) const {
    return Words{"triage", at("pile"), "-o", at(out), "--oracle", "none"} + target;
  }

  void fill_pile() const {
    put("pile/a.cl", kernel_with("rotate(p[4], 3)"));
    put("pile/b.cl", kernel_with("rotate(p[5], p[6]) + 1"));
    put("pile/c.cl", kernel_with("clz(p[4])"));
    put("pile/fine.cl", kernel_with("0"));
  }

  static Json finding_at(const Json& summary, const std::string& stage) {
    for (const Json& finding : summary["findings"]) {
      if (finding["stage"] == stage) return finding;
    }
    return {};
  }
};

TEST_F(Triage, GroupsReducesAndReportsOnceHoweverOftenItIsRun) {
  fill_pile();
  json_of(triage("out", fake_flags(two_bugs)) + Words{"--no-reduce", "-j", "1"}, 1);
  const Json summary = json_of(triage("out", fake_flags(two_bugs)), 1);
  EXPECT_EQ(summary["runs"], 4);
  ASSERT_EQ(summary["findings"].size(), 2U);
  const Json finding = finding_at(summary, "build");
  EXPECT_EQ(finding["members"], Json({at("pile/a.cl"), at("pile/b.cl")}));
  EXPECT_EQ(finding["hits"], 2);
  EXPECT_EQ(finding["reduced"], true);
  const fs::path folder = finding["dir"].get<std::string>();
  EXPECT_EQ(read_file(folder / "original.cl"), read_file(at("pile/a.cl")));
  const std::string repro = read_file(finding["repro"].get<std::string>());
  EXPECT_THAT(repro, HasSubstr("rotate("));
  EXPECT_FALSE(contains(repro, "twice")) << repro;
  EXPECT_THAT(read_file(folder / "report.md"), HasSubstr(repro));
  EXPECT_EQ(Json::parse(read_file(folder / "finding.json"))["id"], finding["id"]);
}

TEST_F(Triage, FollowsAnotherCrashOfAReductionUnlessTheFirstWanders) {
  put("pile/a.cl", kernel_with("rotate(p[4], 3) + clz(p[5])"));
  const auto findings = [&](const std::string& folder, const std::string& rules) {
    return json_of(triage(folder, fake_flags(rules)), 1)["findings"].size();
  };
  const std::string one_other = "build:segv@rotate(@clz(\nbuild:segv2@rotate(@!clz(";
  EXPECT_EQ(findings("one", one_other), 2U);
  EXPECT_EQ(findings("several", one_other + "\nbuild:abort@clz(@!rotate("), 1U);
}

TEST_F(Triage, ReducesACrashThatMovesWithTheHeapWhereverItLands) {
  put("pile/a.cl", kernel_with("sizeof(p[4])"));
  const auto repro = [&](const std::string& folder, const std::string& first_rule) {
    const std::string rules = first_rule + "build:segv@sizeof@twice\nbuild:segv2@sizeof";
    const Json summary = json_of(triage(folder, fake_flags(rules)), 1);
    return std::pair(summary["findings"].size(),
                     read_file(summary["findings"][0]["repro"].get<std::string>()));
  };
  EXPECT_EQ(repro("steady", "").first, 2U);
  const auto [findings, source] = repro("moving", "build:abort@sizeof@typedef\n");
  EXPECT_EQ(findings, 1U);
  EXPECT_FALSE(contains(source, "twice")) << source;
}

TEST_F(Triage, ReachesTheBackEndByDefault) {
  put("pile/a.cl", kernel_with("clz(p[4])"));
  const Json summary =
      json_of(triage("out", fake_flags("launch:abort@clz(")) + Words{"--no-reduce"}, 1);
  EXPECT_EQ(summary["findings"].at(0)["stage"], "launch");
}

TEST_F(Triage, RunsAFileAgainWhoseWorkerWasKilled) {
  put("pile/a.cl", kernel_with("clz(p[4])"));
  // Kills itself while the folder has files, and takes one away each time.
  const std::string compiler = put("cc", fmt::format(R"(grep -qs clz "$1" || exit 0
    for file in {}/*; do rm "$file" 2>/dev/null && kill -9 $$; done; exit 0)",
                                                     at("kills")));
  for (const char* name : {"1", "2", "3", "4"}) put(std::string("kills/") + name, "");
  const Words command = triage("out", {"--command", "sh " + compiler + " {}"});
  const CliResult first = run_clstress(command);
  EXPECT_EQ(first.status, 2);
  EXPECT_THAT(first.err, HasSubstr("1 of the 1 runs had no result"));
  EXPECT_EQ(json_of(command, 0)["verdicts"]["success"], 1);
}

TEST_F(Triage, MergesAHangThatShowsAtTwoStages) {
  const Words words = triage("out", fake_flags("binary:spin@clz(\nkernel:spin@rotate(")) +
                      Words{"--no-reduce", "--timeout", "1", "--depth"};
  put("pile/a.cl", kernel_with("clz(p[4])"));
  json_of(words + Words{"binary"}, 1);
  put("pile/b.cl", kernel_with("rotate(p[4], 3)"));
  const Json summary = json_of(words + Words{"launch"}, 1);
  ASSERT_EQ(summary["findings"].size(), 1U);
  EXPECT_EQ(summary["findings"][0]["members"], Json({at("pile/a.cl"), at("pile/b.cl")}));
}

TEST_F(Triage, FilesAKernelThatFailsInTwoWaysOnceAndUnderTheCommoner) {
  put("pile/a.cl", kernel_with("clz(p[4])"));
  const Words flags{"--no-reduce", "-j", "1", "--env", "FAKE_ICD_COUNTER=" + at("turns")};
  const Json summary =
      json_of(triage("out", fake_flags("build:abort:1/1000@clz(\nbuild:segv@clz(")) + flags, 1);
  ASSERT_EQ(summary["findings"].size(), 1U);
  const Json& finding = summary["findings"][0];
  EXPECT_THAT(finding["signature"].get<std::string>(), HasSubstr("SIGSEGV"));
  EXPECT_EQ(finding["failed"], finding["runs"].get<int>() - 1);
  EXPECT_EQ(finding["members"], Json({at("pile/a.cl")}));
}

TEST_F(Triage, PutsIncludedFilesIntoTheReproducer) {
  put("pile/shift.h", "#define SHIFT 3\n");
  put("pile/a.cl", "#include \"shift.h\"\n" + kernel_with("rotate(p[4], SHIFT)"));
  const Json summary = json_of(triage("out", {"-t", fake_icd_path(), "--env",
                                              "FAKE_ICD_RULES=build:segv@rotate(", "--no-reduce"}),
                               1);
  EXPECT_THAT(read_file(summary["findings"][0]["repro"].get<std::string>()), HasSubstr("3)"));
}

TEST_F(Triage, KeepsWhatFailsOnlyAfterEarlierBuilds) {
  put("pile/a.cl", kernel_with("0"));
  put("pile/b.cl", kernel_with("rotate(p[4], 3)"));
  const Json summary =
      json_of(triage("out", fake_flags("build:segv:after=1@rotate(")) + Words{"-j", "1"}, 1);
  EXPECT_EQ(summary["findings"][0]["needs_warm_worker"], true);
  EXPECT_EQ(run_clstress({"replay", summary["findings"][0]["dir"]}).status, 1);
}

TEST_F(Triage, ReplayTellsFixedFromRemainingFromChanged) {
  fill_pile();
  const Json summary = json_of(triage("out", fake_flags(two_bugs)) + Words{"--no-reduce"}, 1);
  fs::copy(finding_at(summary, "build")["dir"].get<std::string>(), at("alone"));
  const Words replay{"replay", at("alone")};
  EXPECT_EQ(json_of(replay, 1)["standing"], "remains");
  EXPECT_EQ(json_of(replay + fake_flags(two_bugs, FakeBuild::rebuilt), 1)["standing"], "remains");
  EXPECT_EQ(json_of(replay + fake_flags("", FakeBuild::rebuilt), 0)["standing"], "fixed");
  EXPECT_EQ(json_of(replay + fake_flags("build:abort2@rotate("), 125)["standing"], "changed");
  EXPECT_EQ(run_clstress(replay + Words{"-t", at("gone.so")}).status, 125);
  expect_refusal(run_clstress({"replay", at("pile")}), "holds no finding");

  const CliResult whole =
      run_clstress(Words{"replay", at("out")} + fake_flags("binary:abort@clz("));
  EXPECT_EQ(whole.status, 1);
  EXPECT_THAT(whole.err, HasSubstr("1 fixed, 1 remain"));
  const CliResult under = run_clstress(replay + Words{"--under", "sh -c '\"$0\"; echo ended $?'"});
  EXPECT_THAT(under.out, HasSubstr("ended 139"));
}

TEST_F(Triage, KnownFindingsStayKnownOnAnotherBuild) {
  fill_pile();
  const Words known{"--known", at("known.json")};
  const Json first = json_of(triage("first", fake_flags("build:segv@rotate(")), 1);
  EXPECT_EQ(
      run_clstress(Words{"mark", first["findings"][0]["dir"], "--url", "https://example.org/1"} +
                   known)
          .status,
      0);
  EXPECT_EQ(json_of({"status", at("first")}, 0)["findings"][0]["mark"], "filed");

  const Words rebuilt = fake_flags("build:segv@rotate(\nbuild:segv2@clz(", FakeBuild::rebuilt);
  EXPECT_EQ(json_of(Words{"check", at("pile/b.cl")} + rebuilt + known, 0)["standing"], "filed");
  const Json second = json_of(triage("second", rebuilt) + known, 1);
  ASSERT_EQ(second["findings"].size(), 2U);
  EXPECT_EQ(second["findings"][0]["members"], Json({at("pile/c.cl")}));
  EXPECT_EQ(second["findings"][0]["mark"], "");
  EXPECT_EQ(second["findings"][1]["url"], "https://example.org/1");
  EXPECT_EQ(second["findings"][1]["hits"], 2);
}

TEST_F(Triage, ABaselineGatesOnlyOnNewFindings) {
  fill_pile();
  const Words gate{"--baseline", fake_icd_path(FakeBuild::rebuilt), "--fail-on", "new",
                   "--no-reduce"};
  EXPECT_EQ(json_of(triage("same", fake_flags(two_bugs)) + gate, 0)["findings"][0]["novelty"],
            "present");
  const Words fixed{"--baseline", driver_path("oclgrind"), "--fail-on", "new", "--no-reduce"};
  EXPECT_EQ(json_of(triage("worse", fake_flags(two_bugs)) + fixed, 1)["findings"][0]["novelty"],
            "new");
  expect_refusal(run_clstress(triage("none", fake_flags()) + Words{"--fail-on", "new"}),
                 "--baseline");
}

TEST_F(Triage, LinksOneBugInTwoDrivers) {
  put("pile/a.cl", read_file(case_path("zero-length-array.cl")));
  const Json summary = json_of(triage("out", {"-t", driver_path("rusticl"), "-t",
                                              driver_path("clover"), "--depth", "build"}),
                               1);
  ASSERT_EQ(summary["findings"].size(), 2U);
  EXPECT_EQ(summary["findings"][0]["related"], Json::array({summary["findings"][1]["id"]}));
}

}  // namespace
}  // namespace clstress::testing
