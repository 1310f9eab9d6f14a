#include "reports/privacy.hpp"

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "reports/reports.hpp"
#include "tests/reports/samples.hpp"

namespace clstress::testing {
namespace {

using ::testing::HasSubstr;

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
  const std::string secret =
      fmt::format(" {}/x /home/somebody/x /tmp/private/x {}", identity.home, address);
  Finding finding = full_finding();
  Outcome& outcome = finding.outcome;
  finding.valid = false;
  for (std::string* field :
       {&finding.title, &finding.signature.message, &finding.diagnostic, &finding.dir,
        &finding.repro.options, &finding.target.name, &finding.target.version,
        &finding.target.library, &finding.target.environment["NAME"],
        &finding.target.wrapper.emplace_back(), &outcome.log, &outcome.output, &outcome.message,
        &outcome.frames[0].file, &finding.other_targets[0].message, &finding.workaround->options}) {
    *field += secret;
  }
  Finding offline = finding;
  offline.target.command = {secret, "{}"};
  const Summary summary{.targets = {{.target = finding.target}}, .findings = {finding, offline}};
  std::vector<std::string> texts{finding_report(finding), finding_program(finding),
                                 finding_program(offline)};
  for (const auto format :
       {ReportFormat::html, ReportFormat::markdown, ReportFormat::sarif, ReportFormat::junit}) {
    texts.push_back(campaign_report(summary, format));
  }
  for (const std::string& text : texts) {
    EXPECT_THAT(text, HasSubstr("$HOME/x"));
    for (const std::string& leak :
         {identity.home + "/x", std::string("somebody"), std::string("/private/"), address}) {
      EXPECT_FALSE(contains(text, leak)) << leak << " in " << text.substr(0, 60);
    }
  }
  EXPECT_THAT(campaign_report(summary, ReportFormat::json), HasSubstr(secret));
}

TEST(Privacy, NeverChangesAKernel) {
  Finding finding = full_finding();
  finding.repro.source = "int x = y /tmp/ z;";
  EXPECT_THAT(finding_report(finding), HasSubstr(finding.repro.source));
  EXPECT_THAT(finding_program(finding), HasSubstr(finding.repro.source));
}

}  // namespace
}  // namespace clstress::testing
