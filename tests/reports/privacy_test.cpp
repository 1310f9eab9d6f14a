#include "reports/scrub.hpp"

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "reports/reports.hpp"
#include "tests/reports/samples.hpp"

namespace clstress::testing {
namespace {

using ::testing::HasSubstr;

// Every report but the JSON.
std::vector<std::string> public_texts(const std::vector<Finding>& findings) {
  const Summary summary{.targets = {{.target = findings[0].target}}, .findings = findings};
  std::vector<std::string> texts;
  for (const Finding& finding : findings) {
    texts.insert(texts.end(), {finding_report(finding), finding_program(finding)});
  }
  for (const auto format :
       {ReportFormat::html, ReportFormat::markdown, ReportFormat::sarif, ReportFormat::junit}) {
    texts.push_back(campaign_report(summary, format));
  }
  return texts;
}

TEST(Privacy, ScrubsPathsAndNames) {
  const Identity alice{"alice", "lab7.example.org", "/nfs/people/alice", "/scratch/t"};
  for (const auto& [text, expected] : std::map<std::string, std::string>{
           {"-I/nfs/people/alice/inc -I \"/home/bob/my inc\"", "-I$HOME/inc -I \"$HOME/my inc\""},
           {"/nfs/people/alice:/root/lib/:/usr/lib", "$HOME:$HOME/lib/:/usr/lib"},
           {"/tmp/alice-1/pocl/k.cl:3:1: error", "k.cl:3:1: error"},
           {"in /scratch/t/x/k.cl, -I/tmp", "in k.cl, -I."},
           {"file:///home/alice/k.cl", "file://$HOME/k.cl"},
           {"/data/alice/k.cl by alice on lab7", "/data/user/k.cl by user on host"},
           {"alice@lab7.example.org", "user@host"},
           {"malice /tmpfs/x /rooted src/tmp/x a / b // c",
            "malice /tmpfs/x /rooted src/tmp/x a / b // c"}}) {
    EXPECT_EQ(scrubbed(text, alice), expected);
  }
}

TEST(Privacy, KeepsOrdinaryWords) {
  const std::string text = "a square root of a, --- a/k.cl, call @a(), mark is undeclared";
  for (const char* name : {"root", "a", "mark"}) {
    EXPECT_EQ(scrubbed(text, {name, name, "/"}, "int mark;"), text);
  }
  EXPECT_EQ(scrubbed("a@box /data/a/k.cl", {"a", "box"}), "user@host /data/user/k.cl");
}

TEST(Privacy, NoFormatButJsonNamesThisMachine) {
  const Identity identity = local_identity();
  const std::string address = identity.user + "@" + identity.host;
  const std::string secret = fmt::format(" {}/x /home/somebody/x {}", identity.home, address);
  Finding finding = full_finding();
  Outcome& outcome = finding.outcome;
  finding.valid = false;
  for (std::string* field :
       {&finding.title, &finding.signature.message, &finding.diagnostic, &finding.dir,
        &finding.repro.options, &finding.target.name, &finding.target.version,
        &finding.target.library, &finding.target.environment["POCL_NAME"],
        &finding.target.wrapper.emplace_back(), &outcome.log, &outcome.output, &outcome.message,
        &outcome.frames[0].file, &finding.other_targets[0].message, &finding.workaround->options}) {
    *field += secret;
  }
  outcome.log += " /tmp/private/x";
  Finding offline = finding;
  offline.target.command = {secret, "{}"};
  for (const std::string& text : public_texts({finding, offline})) {
    EXPECT_THAT(text, HasSubstr("$HOME/x"));
    for (const std::string& leak :
         {identity.home + "/x", std::string("somebody"), std::string("/private/"), address}) {
      EXPECT_FALSE(contains(text, leak)) << leak << " in " << text.substr(0, 60);
    }
  }
  EXPECT_THAT(campaign_report({.findings = {finding}}, ReportFormat::json), HasSubstr(secret));
}

TEST(Privacy, NoFormatButJsonNamesTheMachineOfAMergedFinding) {
  Finding finding = full_finding();
  finding.machine.name_hashes =
      hashes_of({"beatrix", "gpu-rig-9.corp.example", "/nfs/the staff/b7", "/scratch/job42"});
  finding.title += " on gpu-rig-9, for beatrix.";
  finding.target.version += " built by beatrix@gpu-rig-9.corp.example";
  finding.target.library = "/nfs/the staff/b7/lib/pocl.so";
  finding.outcome.log = "/scratch/job42/x/k.cl: error";
  for (const std::string& text : public_texts({finding})) {
    EXPECT_THAT(text, HasSubstr("on host, for user."));
    for (const char* leak : {"beatrix", "gpu-rig", "corp.", "staff", "job42"}) {
      EXPECT_FALSE(contains(text, leak)) << leak << " in " << text.substr(0, 60);
    }
  }
}

TEST(Privacy, OnlyTheValuesOfDriverSettingsAreShown) {
  Finding finding = full_finding();
  finding.target.environment = {{"POCL_WORK_GROUP_METHOD", "loopvec"},
                                {"SITE", "hunter2"},
                                {"POCL_API_KEY", "hunter3"},
                                {"AMD_URL", "https://a:hunter4@b"}};
  finding.target.wrapper = {"/usr/bin/env", "PIN=hunter5", "nice"};
  finding.outcome.log = "cannot log in with hunter2";
  Finding offline = finding;
  offline.target.command = {"cc", "{}"};
  std::vector<std::string> texts = public_texts({finding, offline});
  texts.push_back(campaign_report({.findings = {finding}}, ReportFormat::json));
  for (const std::string& text : texts)
    EXPECT_FALSE(contains(text, "hunter")) << text.substr(0, 60);
  EXPECT_THAT(finding_report(finding), HasSubstr("# SITE was set too"));
  EXPECT_THAT(finding_report(finding), HasSubstr("POCL_WORK_GROUP_METHOD=loopvec"));
  EXPECT_THAT(finding_program(finding), HasSubstr(R"(setenv("POCL_WORK_GROUP_METHOD", "loopvec")"));
}

TEST(Privacy, CapturedDataIsShownOnlyWhereTheReducedCaseNeedsIt) {
  Finding finding{.kind = FindingKind::wrong_result,
                  .depth = Depth::launch,
                  .original = {.source = "kernel void k(global int *in) {}", .captured = true},
                  .kernels = {{"k",
                               {{.name = "in",
                                 .kind = ArgumentKind::global,
                                 .type = "int",
                                 .bytes = 4,
                                 .fields = {{0, 4}}}}}},
                  .outcome = {.stage = Stage::launch,
                              .output = "printed 1094861636",
                              .message = "in[0] is 1094861636",
                              .mismatch = Mismatch{"k", "in", 0, 4, 0x41424344}}};
  finding.original.launch.arguments["in"].data = "DCBA";
  finding.repro = finding.original;
  const auto expect_no_data = [&] {
    std::vector<std::string> texts = public_texts({finding});
    texts.push_back(campaign_report({.findings = {finding}}, ReportFormat::json));
    for (const std::string& text : texts) {
      for (const char* leak : {"1094861636", "41424344", "44434241", "DCBA"}) {
        EXPECT_FALSE(contains(text, leak)) << leak << " in " << text.substr(0, 60);
      }
    }
  };
  expect_no_data();
  EXPECT_THAT(finding_report(finding), HasSubstr("left out until the case is reduced"));

  finding.reduced = true;
  finding.outcome = {.stage = Stage::launch};
  finding.repro.launch.arguments["in"].data = {'\7', 0, 0, 0};
  expect_no_data();
  EXPECT_THAT(finding_report(finding), HasSubstr("*in = {7}, 4 bytes"));
  for (const std::string& text : public_texts({finding})) {
    EXPECT_THAT(text, HasSubstr("contains data from your application"));
  }
  finding.repro.launch.arguments["in"].data.clear();
  EXPECT_FALSE(contains(finding_report(finding), "application"));
}

TEST(Privacy, PathsThatAReproducerUsesCanBeRestored) {
  const Identity alice{"alice", "lab7.example.org", "/tmp/h", "/scratch/t"};
  EXPECT_EQ(
      with_placeholders("/tmp/h/alice/pocl-alice/lab7/lib:/home/alice/x:/tmp/a/b:/root/c", alice),
      "$HOME/$USER/pocl-$USER/$HOST/lib:/home/$USER/x:/tmp/a/b:/root/c");
}

TEST(Privacy, NeverChangesAKernel) {
  Finding finding = full_finding();
  finding.repro.source = "int x = y /tmp/ z;";
  EXPECT_THAT(finding_report(finding), HasSubstr(finding.repro.source));
  EXPECT_THAT(finding_program(finding), HasSubstr(finding.repro.source));
}

}  // namespace
}  // namespace clstress::testing
