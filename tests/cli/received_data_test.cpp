// What commands do with campaigns and findings that someone else made.
#include <future>

#include "tests/support/workspace.hpp"

namespace clstress::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class ReceivedData : public Workspace {
 protected:
  // Each user has a state folder of their own.
  CliResult run_as(const std::string& user, const Words& words) const {
    return run_clstress(words, {{"XDG_STATE_HOME", at(user)}});
  }

  // A copy of the stored campaign, whose one finding is a crash of an installed Clang.
  fs::path received_finding() const {
    fs::copy(source_path("tests/campaigns/stored/format-1"), at("night"),
             fs::copy_options::recursive);
    return at("night/findings/ac1e94fc1a");
  }

  static void set_key(const fs::path& file, const std::string& pointer, const Json& value) {
    Json json = Json::parse(read_file(file));
    json[Json::json_pointer(pointer)] = value;
    write_file(file, json.dump(), Durability::cached);
  }

  // A wrapper that leaves the file "ran".
  std::string wrapper() const {
    return "sh " + put("wrapper", "touch " + at("ran") + "; exec \"$@\"");
  }
  bool has_run() const { return fs::remove(at("ran")); }
};

TEST_F(ReceivedData, ReplayUsesTheInstalledTargetAndShowsWhatItHeldBack) {
  const fs::path folder = received_finding();
  const std::string command = wrapper();
  set_key(folder / "finding.json", "/target_details/wrapper", {"sh", at("wrapper")});
  set_key(folder / "finding.json", "/target_details/environment/LD_PRELOAD", at("theirs.so"));
  set_key(folder / "finding.json", "/target_details/command", {"sh", at("wrapper"), "{}"});
  const CliResult held = run_as("me", {"replay", folder, "-v"});
  EXPECT_EQ(held.status, 1) << held.err;
  EXPECT_THAT(held.err, AllOf(HasSubstr("--env LD_PRELOAD=" + at("theirs.so")),
                              HasSubstr("--wrapper '" + command), HasSubstr("--command")));
  EXPECT_FALSE(contains(held.out, "theirs.so")) << held.out;

  write_file(folder / "repro.cl", "kernel void k() {}");
  EXPECT_EQ(run_as("me", {"replay", folder}).status, 125);
  EXPECT_FALSE(has_run());
  EXPECT_EQ(run_as("me", {"replay", folder, "--wrapper", command, "--env", "LD_PRELOAD="}).status,
            0);
  EXPECT_TRUE(has_run());
}

TEST_F(ReceivedData, OnlyItsOwnerResumesACampaignWithItsLibraryWrapperAndHook) {
  put("seeds/k.cl", "kernel void k(global volatile int *p) { p[0] = p[1]; }");
  const Words resume{"fuzz", "-o", at("night"), "--runs", "1", "--no-reduce"};
  const Words target = fake_flags("build:abort@volatile") + Words{"--wrapper", wrapper()};
  const std::string hook = "cp \"{}/repro.cl\" " + at("hooked");
  const CliResult begun =
      run_as("owner", Words{"fuzz", "-o", at("begun"), "--runs", "0", "-j", "1", "--oracle", "none",
                            "-m", "toggle-volatile", "--no-coverage", "--seeds", at("seeds"),
                            "--on-finding", hook, "--run-bodies"} +
                          target);
  ASSERT_EQ(begun.status, 0) << begun.err;
  has_run();
  fs::copy(at("begun"), at("night"), fs::copy_options::recursive);
  expect_refusal(run_as("me", resume + Words{"--forget", "on-finding", "--forget", "run-bodies",
                                             "--forget", "seeds"}),
                 "-t " + fake_icd_path());
  EXPECT_FALSE(has_run());

  const CliResult named = run_as("me", resume + target + Words{"--seeds", at("seeds")});
  EXPECT_EQ(named.status, 1) << named.err;
  EXPECT_THAT(named.err,
              AllOf(HasSubstr("held back --on-finding"), HasSubstr("held back --run-bodies")));
  EXPECT_FALSE(fs::exists(at("hooked")));
  has_run();
  const CliResult replayed = run_as("third", {"replay", at("night")});
  EXPECT_EQ(replayed.status, 125);
  EXPECT_THAT(replayed.err, HasSubstr("held back the stored target"));
  EXPECT_FALSE(has_run());

  fs::rename(at("begun"), at("moved"));
  const CliResult own = run_as("owner", {"fuzz", "-o", at("moved"), "--runs", "1", "--no-reduce"});
  EXPECT_FALSE(contains(own.err, "held back")) << own.err;
  EXPECT_TRUE(has_run());
  EXPECT_TRUE(fs::exists(at("hooked")));

  const CliResult merged = run_as("owner", {"merge", at("moved"), "-o", at("all")});
  EXPECT_THAT(merged.err, HasSubstr("held back --on-finding"));
  const Json flags = Json::parse(read_file(at("all/campaign.json")))["flags"];
  EXPECT_FALSE(flags.contains("on-finding") || flags.contains("run-bodies")) << flags;
  EXPECT_TRUE(flags.contains("seeds"));
}

TEST_F(ReceivedData, TheInstalledDriverDoesNotStandInForAnotherBuildOnThisMachine) {
  const Words old_build{"-t", driver_path("oclgrind"), "-j", "1", "--no-reduce"};
  ASSERT_EQ(run_as("owner",
                   Words{"triage", case_path("extern-constant.cl"), "-o", at("night")} + old_build)
                .status,
            1);
  const fs::path folder = list_folder(at("night/findings")).front();
  const std::string library = put("build/liboclgrind-rt-icd.so", "");
  for (const auto& [file, target] : {std::pair{folder / "finding.json", "/target_details"},
                                     {at("night/campaign.json"), "/targets/0"}}) {
    set_key(file, target + std::string("/library"), library);
    set_key(file, target + std::string("/build_id"), "0123");
  }
  write_file(folder / "repro.cl", "kernel void k() {}");
  EXPECT_EQ(run_as("me", {"replay", folder}).status, 125);
  expect_refusal(run_as("me", {"fuzz", "-o", at("night"), "--runs", "0"}), "-t " + library);
  fs::remove(library);
  EXPECT_EQ(run_as("me", {"replay", folder}).status, 0);
}

TEST_F(ReceivedData, AReductionOverwritesOnlyAFindingsKernels) {
  const fs::path folder = received_finding();
  const Words reduce{"reduce", put("k.cl", "kernel void k() {}"), "--test", "true", "-o"};
  for (const std::string& output :
       {at("night/campaign.json"), at("night/cases/882b0e3da42cf328.cl"),
        (folder / "finding.json").string()}) {
    expect_refusal(run_as("me", reduce + Words{output}), "would change the campaign");
  }
  EXPECT_EQ(run_as("me", reduce + Words{folder / "repro.cl"}).status, 0);
}

TEST_F(ReceivedData, StoredOptionsThatLoadAPluginReachNoCompiler) {
  const fs::path folder = received_finding();
  const std::string options = "-fplugin=" + at("theirs.so");
  set_key(folder / "repro.case.json", "/options", options);
  const CliResult replayed = run_as("me", {"replay", folder});
  EXPECT_EQ(replayed.status, 125);
  EXPECT_THAT(replayed.err, HasSubstr("--options=" + options));
  const Words check = Words{"check", folder / "repro.cl", "--oracle", "none"} + fake_flags();
  expect_refusal(run_as("me", check), "--options=" + options);

  ASSERT_EQ(run_as("me", {"mark", folder, "--known", at("known.json")}).status, 0);
  const Words other = Words{"check", put("k.cl", fake_kernel("")), "--known", at("known.json")};
  EXPECT_THAT(run_as("me", other + fake_flags()).err, HasSubstr("held back the build options"));

  set_key(at("night/corpus/6436bf0e4739732b.case.json"), "/options", options);
  expect_refusal(run_as("me", {"fuzz", "-o", at("night"), "--forget", "seeds", "--runs", "1"}),
                 options);
  run_as("me", check + Words{"--options=" + options});
  EXPECT_FALSE(contains(run_as("me", check).err, "held back"));
}

TEST_F(ReceivedData, ReplayDoesNotSucceedWithNothingToRun) {
  put("empty/campaign.json", R"({"format": 1})");
  expect_refusal(run_as("me", {"replay", at("empty")}), "holds no finding");
  const fs::path folder = received_finding();
  make_folder(at("links/deeper"));
  fs::create_symlink(folder, at("links/deeper/one"));
  write_file(folder / "repro.cl", "");
  const CliResult linked = run_as("me", {"replay", at("links")});
  EXPECT_EQ(linked.status, 125);
  EXPECT_THAT(linked.err, HasSubstr("ac1e94fc1a: its reproducer is empty"));
}

TEST_F(ReceivedData, AReportOverwritesNoFileOfTheCampaignAndFollowsNoLink) {
  const fs::path folder = received_finding();
  fs::create_symlink(at("night/campaign.json"), at("link"));
  for (const std::string& output : {at("night/campaign.json"), at("link"), at("night/report.html"),
                                    (folder / "repro.cl").string(), at("night/x/../shards/new")}) {
    expect_refusal(run_as("me", {"report", at("night"), "--json", "-o", output}), "would change");
  }
  EXPECT_EQ(run_as("me", {"report", at("night"), "--json", "-o", at("night/all.json")}).status, 0);
  fs::create_symlink(put("profile", "mine"), at("night/report.html"));
  EXPECT_EQ(run_as("me", {"report", at("night")}).status, 0);
  EXPECT_EQ(read_file(at("profile")), "mine");
}

TEST_F(ReceivedData, MarksMadeAtOnceAreAllKept) {
  const fs::path folder = received_finding();
  std::vector<Words> commands;
  for (const std::string id : {"1", "2", "3", "4", "5", "6", "7", "8"}) {
    fs::copy(folder, at(id));
    set_key(at(id + "/finding.json"), "/id", id);
    commands.push_back({"mark", at(id), "--known", at("known.json")});
  }
  std::vector<std::future<CliResult>> marks;
  marks.reserve(commands.size());
  for (const Words& words : commands) {
    marks.push_back(std::async(std::launch::async, [&] { return run_as("me", words); }));
  }
  for (auto& mark : marks) EXPECT_EQ(mark.get().status, 0);
  EXPECT_EQ(Json::parse(read_file(at("known.json")))["findings"].size(), 8U);
  EXPECT_FALSE(fs::exists(at("known.json.lock")));
}

TEST_F(ReceivedData, EscapeBytesDoNotReachTheTerminal) {
  const std::string name = "\x1b]0;title\a\x1b[2J";
  const fs::path folder = received_finding();
  set_key(folder / "finding.json", "/id", name);
  set_key(folder / "finding.json", "/target_details/name", name);
  set_key(folder / "finding.json", "/target_details/command", {name});
  put("night/shards/" + name + "/events.jsonl", "{\"event\": \"\\u001b[2J\"}\n");
  for (const Words& words : {Words{"check", name}, Words{"--" + name}, Words{"replay", folder},
                             Words{"status", at("night")}}) {
    const CliResult result = run_as("me", words);
    EXPECT_THAT(result.err, HasSubstr("?[2J"));
    EXPECT_FALSE(contains(result.out + result.err, "\x1b")) << words.front();
  }
}

}  // namespace
}  // namespace clstress::testing
