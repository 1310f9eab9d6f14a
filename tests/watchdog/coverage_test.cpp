// Which sites an outcome lists, and where breakpoints may go.
#include "tests/watchdog/jobs.hpp"
#include "watchdog/breakpoints/basic_blocks.hpp"
#include "watchdog/breakpoints/trap_budget.hpp"

namespace clstress::testing {
namespace {

using ::testing::ElementsAre;
using Sites = std::set<Site>;

Sites sites_of(const Outcome& outcome) { return {outcome.sites.begin(), outcome.sites.end()}; }

std::size_t modules_in(const Outcome& outcome) {
  Sites modules;
  for (const Site site : outcome.sites) modules.insert(site >> 32);
  return modules.size();
}

std::vector<std::size_t> blocks(const std::vector<std::uint8_t>& code) {
  return block_starts(code);
}

TEST(Blocks, StartAtTargetsAndAfterBranches) {
  // test edi, edi; je 6; inc eax; ret; nop; then a case that only a jump table reaches: ret
  EXPECT_THAT(blocks({0x85, 0xFF, 0x74, 0x02, 0xFF, 0xC0, 0xC3, 0x90, 0xC3}), ElementsAre(4, 6, 8));
  // A jump out of the function, and one back to its start.
  EXPECT_THAT(blocks({0x74, 0x70, 0xEB, 0xFC}), ElementsAre(2));
}

TEST(Blocks, ThatALaterOneImpliesAreLeftOut) {
  // je 7; je 6; inc eax; ret; ret. Nothing but the second branch leads to 4 and 6.
  EXPECT_THAT(blocks({0x74, 0x05, 0x74, 0x02, 0xFF, 0xC0, 0xC3, 0xC3}), ElementsAre(4, 6, 7));
  // Now it may go to 7, which the first branch may have reached long before.
  EXPECT_THAT(blocks({0x74, 0x05, 0x74, 0x03, 0xFF, 0xC0, 0xC3, 0xC3}), ElementsAre(2, 4, 7));
}

TEST(Blocks, AreNotLookedForInWhatMayBeData) {
  // je into the middle of a locked instruction; ret
  EXPECT_THAT(blocks({0x74, 0x01, 0xF0, 0xFF, 0x07, 0xC3}), IsEmpty());
  // mov eax, [rip + 1]; ret; four bytes of data that decode well
  EXPECT_THAT(blocks({0x8B, 0x05, 0x01, 0, 0, 0, 0xC3, 0x50, 0x51, 0x52, 0x53}), IsEmpty());
  // ret; then a table of small numbers, an invalid instruction, and one that is cut short
  EXPECT_THAT(blocks({0xC3, 0x01, 0, 0, 0}), IsEmpty());
  EXPECT_THAT(blocks({0xC3, 0x50, 0x06}), IsEmpty());
  EXPECT_THAT(blocks({0xC3, 0x50, 0xE8, 0x01}), IsEmpty());
}

class Covered : public ::testing::TestWithParam<std::string> {
 protected:
  Sites reach(const std::string& rule) { return sites_of(watchdog.run(fake_job(rule))); }

  const Restarts restarts = GetParam() == "copied" ? Restarts::forked : Restarts::fresh;
  Coverage coverage;
  Watchdog watchdog{fake_target(), &coverage, restarts};
};

TEST_P(Covered, ASiteIsReportedOnceThroughRestarts) {
  const Sites first = reach("none");
  EXPECT_GT(first.size(), 100U);
  EXPECT_EQ(first.size(), coverage.size());
  EXPECT_THAT(reach("none"), IsEmpty());
  watchdog.retire();
  EXPECT_THAT(reach("none"), IsEmpty());
}

TEST_P(Covered, ACrashListsTheFunctionThatItDiedIn) {
  reach("none");
  const Outcome crashed = watchdog.run(fake_job("kernel:segv"));
  EXPECT_THAT(crashed.sites, ::testing::Contains((crashed.sites.at(0) >> 32 << 32) +
                                                 crashed.frames.at(0).function_offset));
  coverage.forget(crashed.sites);
  EXPECT_EQ(reach("kernel:segv"), sites_of(crashed));
}

TEST_P(Covered, ForgottenSitesAreArmedAgainInAWarmWorker) {
  reach("none");
  const Outcome refused = watchdog.run(fake_job("build:diagnostic"));
  ASSERT_THAT(refused.sites, Not(IsEmpty()));
  coverage.forget(refused.sites);
  EXPECT_THAT(reach("none"), IsEmpty());
  const Outcome again = watchdog.run(fake_job("build:diagnostic"));
  EXPECT_TRUE(again.warm);
  EXPECT_EQ(again.sites, refused.sites);
}

// "internal" is another branch of a function that "diagnostic" has entered.
TEST_P(Covered, SitesFromElsewhereAreLeftOutButTheirUnseenBlocksAreNot) {
  reach("none");
  Coverage resumed = coverage;
  Watchdog other(fake_target(), &resumed, restarts);
  EXPECT_THAT(other.run(fake_job("none")).sites, IsEmpty());
  for (const Site site : reach("build:diagnostic")) resumed.add(site);
  EXPECT_THAT(other.run(fake_job("build:diagnostic")).sites, IsEmpty());

  Coverage late = coverage;
  Watchdog restarted(fake_target(), &late, restarts);
  const Sites expected = reach("build:internal");
  EXPECT_THAT(expected, Not(IsEmpty()));
  EXPECT_EQ(sites_of(other.run(fake_job("build:internal"))), expected);
  EXPECT_EQ(sites_of(restarted.run(fake_job("build:internal"))), expected);
}

TEST_P(Covered, ThreadsThatRaceForABreakpointAllGoOn) {
  reach("none");
  const Outcome first = watchdog.run(fake_job("build:threads"));
  for (int round = 0; round < 20; ++round) {
    coverage.forget(first.sites);
    const Outcome outcome = watchdog.run(fake_job("build:threads"));
    ASSERT_EQ(gist(outcome), "success release");
    EXPECT_EQ(outcome.sites.size(), sites_of(outcome).size());
    EXPECT_THAT(outcome.sites, Not(IsEmpty()));
  }
}

TEST_P(Covered, AForkedChildIsCoveredAndSurvivesItsBreakpoints) {
  const Outcome outcome = watchdog.run(fake_job("build:child"));
  EXPECT_EQ(outcome.signal, "SIGSEGV");
  EXPECT_THAT(outcome.sites, ::testing::Contains((outcome.sites.at(0) >> 32 << 32) +
                                                 outcome.frames.at(0).function_offset));
}

INSTANTIATE_TEST_SUITE_P(Fake, Covered, ::testing::Values("fresh", "copied"), named_by_parameter);

TEST(Coverage, LeavesOutTheMakingOfTheContext) {
  Coverage coverage;
  Watchdog(fake_target({{"FAKE_ICD_RULES", "context:leak=1@!kernel"}}), &coverage)
      .run(healthy_job());
  Watchdog other(fake_target({{"FAKE_ICD_RULES", "context:recover@!kernel"}}), &coverage);
  EXPECT_THAT(other.run(healthy_job()).sites, IsEmpty());
}

TEST(Coverage, AnotherBuildOfTheDriverSharesNoSite) {
  Coverage coverage;
  const std::size_t first = Watchdog(fake_target(), &coverage).run(healthy_job()).sites.size();
  Watchdog rebuilt(fake_target({}, FakeBuild::rebuilt), &coverage);
  EXPECT_EQ(rebuilt.run(healthy_job()).sites.size(), first);
}

TEST(Coverage, ItsAbsenceIsMentionedOnce) {
  Coverage coverage;
  Watchdog watchdog(fake_target({}, FakeBuild::sanitized), &coverage, Restarts::forked);
  ::testing::internal::CaptureStderr();
  for (int i = 0; i < 3; ++i) EXPECT_EQ(gist(watchdog.run(healthy_job())), "success release");
  const std::string said = ::testing::internal::GetCapturedStderr();
  EXPECT_THAT(split(said, '\n'), ElementsAre(HasSubstr("no coverage of fake")));
  EXPECT_EQ(coverage.size(), 0U);
}

TEST(TrapBudget, IsHalfOfATimeoutAndInTheLongRunHalfOfAllTime) {
  TrapBudget budget;
  ASSERT_TRUE(budget.begin_job(10, 0));
  EXPECT_TRUE(budget.spend(4.9));
  EXPECT_FALSE(budget.spend(0.2));

  // Jobs of 0.5 s, which would all trap for ever.
  double now = 5.1;
  double trapped = 0;
  while (now < 1000) {
    for (bool armed = budget.begin_job(60, now); armed; armed = budget.spend(0.05)) {
      now += 0.05;
      trapped += 0.05;
    }
    now += 0.5;
  }
  EXPECT_NEAR(trapped, 500, 30);
}

// The first build on a real compiler reaches far more sites than this timeout leaves time for.
TEST(Coverage, IsPausedWhenTrapsOutlastTheirBudgetAndResumesWithTheNextJob) {
  Coverage coverage;
  Watchdog watchdog(real_target("oclgrind"), &coverage);
  Job endless =
      job_for("#define A(x) x x x x x x x x\n#if A(A(A(A(A(A(A(A(A(A(A(+1)))))))))))\n#endif\n");
  endless.limits.timeout = 0.1;
  const Outcome cut = watchdog.run(endless);
  EXPECT_EQ(gist(cut), "hang busy build");

  coverage.forget(cut.sites);
  endless.test.source = "#error stops early\n";
  endless.limits = {};
  const Outcome whole = watchdog.run(endless);
  EXPECT_EQ(gist(whole), "error diagnostic build");
  EXPECT_GT(whole.sites.size(), 2 * cut.sites.size());
}

class CoveredCompiler : public ::testing::TestWithParam<std::string> {};

// Clang's libraries are loaded after it starts, as some of a driver's are.
TEST_P(CoveredCompiler, NewSyntaxReachesNewCodeAndARepeatLittle) {
  const bool is_offline = GetParam() == "clang";
  Coverage coverage;
  Watchdog watchdog(
      is_offline ? select_targets({.names = {"clang-19-amdgcn"}}).front() : real_target(GetParam()),
      &coverage, Restarts::forked);
  // A long timeout keeps the breakpoints in, however loaded the machine is.
  const auto run = [&](Job job) {
    job.limits.timeout = 1000;
    return watchdog.run(job);
  };
  const Outcome first = run(healthy_job());
  EXPECT_EQ(first.verdict, Verdict::success);
  EXPECT_GT(first.sites.size(), 10'000U);
  EXPECT_GE(modules_in(first), 2U);

  watchdog.retire();
  EXPECT_LT(run(healthy_job()).sites.size(), first.sites.size() / 50);
  const Outcome other = run(kernel_job("switch (out[0]) { case 1: out[2] = 5; }"));
  EXPECT_EQ(other.verdict, Verdict::success);
  EXPECT_GT(other.sites.size(), 500U);
}

INSTANTIATE_TEST_SUITE_P(Real, CoveredCompiler,
                         ::testing::Values("pocl7", "intelcpu", "rusticl", "clang"),
                         named_by_parameter);

}  // namespace
}  // namespace clstress::testing
