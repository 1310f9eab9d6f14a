// When workers are kept, replaced and killed, and what counts against their limits.
#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "core/interrupt.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "tests/watchdog/jobs.hpp"

namespace clstress::testing {
namespace {

TEST(Worker, StaysWarmThroughErrorsUntilRetired) {
  Watchdog watchdog(fake_target());
  EXPECT_FALSE(watchdog.run(healthy_job()).warm);
  EXPECT_TRUE(watchdog.run(fake_job("build:diagnostic")).warm);
  EXPECT_EQ(gist(watchdog.run(fake_job("build:segv:after=2"))), "crash signal build SIGSEGV");
  EXPECT_EQ(gist(watchdog.run(fake_job("build:segv:after=2"))), "success release");
  watchdog.retire();
  EXPECT_THAT(descendants_of(getpid()), IsEmpty());
  EXPECT_FALSE(watchdog.run(healthy_job()).warm);
}

TEST(Worker, IsReplacedBeforeItsLeaksReachTheCap) {
  for (const Restarts restarts : {Restarts::fresh, Restarts::forked}) {
    Watchdog watchdog(fake_target(), nullptr, restarts);
    for (int i = 0; i < 20; ++i) {
      ASSERT_EQ(gist(watchdog.run(fake_job("build:leak=16", {.memory = 160 << 20}))),
                "success release");
    }
  }
}

TEST(Worker, ThatDiedBetweenJobsIsNotHeldAgainstTheNext) {
  for (const Restarts restarts : {Restarts::fresh, Restarts::forked}) {
    Watchdog watchdog(fake_target(), nullptr, restarts);
    watchdog.run(healthy_job());
    for (const pid_t process : descendants_of(getpid())) kill(process, SIGKILL);
    ASSERT_TRUE(comes_true([] { return descendants_of(getpid()).empty(); }));
    usleep(100'000);
    EXPECT_EQ(gist(watchdog.run(healthy_job())), "success release");
  }
}

TEST(ForkServer, StartsOnceAndKeepsNothingThatACaseDid) {
  const ScratchFolder folder;
  const fs::path contexts = folder.path() / "contexts";
  Watchdog watchdog(
      fake_target({{"FAKE_ICD_RULES", "context:segv:0/2"}, {"FAKE_ICD_COUNTER", contexts}}),
      nullptr, Restarts::forked);
  fs::remove(contexts);
  for (const std::string fault : {"segv", "spin", "deadlock", "linger", "exit"}) {
    // The server has made one program, and each fork starts from there.
    EXPECT_EQ(gist(watchdog.run(fake_job("build:abort:after=2"))), "success release") << fault;
    const Outcome outcome = watchdog.run(fake_job("build:" + fault, {.timeout = 0.3}));
    EXPECT_EQ(outcome.verdict == Verdict::success, fault == "linger");
    EXPECT_EQ(descendants_of(getpid()).size(), 1U) << fault;
  }
  EXPECT_TRUE(watchdog.run(healthy_job()).warm);
  EXPECT_EQ(fs::file_size(contexts), 1U);
}

TEST(ForkServer, GivesWayToFreshWorkersWhereTheWarmUpFails) {
  Watchdog watchdog(fake_target({{"FAKE_ICD_RULES", "build:segv@warm_up"}}), nullptr,
                    Restarts::forked);
  const Outcome outcome = watchdog.run(healthy_job());
  EXPECT_EQ(gist(outcome), "success release");
  EXPECT_FALSE(outcome.warm);
}

TEST(ForkServer, IsStartedAgainWhenItIsKilledDuringTheWarmUp) {
  const ScratchFolder folder;
  const fs::path reached = folder.path() / "reached";
  Watchdog watchdog(fake_target({{"FAKE_ICD_RULES", "build:deadlock:1/9@warm_up"},
                                 {"FAKE_ICD_COUNTER", reached}}),
                    nullptr, Restarts::forked);
  const std::jthread killer([&] {
    std::error_code missing;
    ASSERT_TRUE(comes_true([&] { return fs::file_size(reached, missing) == 1; }));
    kill(descendants_of(getpid()).back(), SIGKILL);
  });
  const Outcome outcome = watchdog.run(healthy_job());
  EXPECT_EQ(gist(outcome), "success release");
  EXPECT_TRUE(outcome.warm);
}

TEST(Limits, EachStageIsProgressButCpuTimeAddsUp) {
  Watchdog watchdog(fake_target());
  const Job waits = fake_job("build:sleep=0.4 fake:kernel:sleep=0.4 fake:args:sleep=0.4", {1});
  EXPECT_EQ(gist(watchdog.run(waits)), "success release");
  const Job works = fake_job("build:slow=0.3 fake:kernel:slow=0.6", {0.5});
  EXPECT_EQ(gist(watchdog.run(works)), "hang busy kernel");
}

TEST(Limits, AWorkerThatGetsNoTimeIsNotHung) {
  Watchdog watchdog(fake_target());
  watchdog.run(healthy_job());
  const pid_t worker = descendants_of(getpid()).at(0);
  kill(worker, SIGSTOP);
  const std::jthread resuming([&] {
    usleep(800'000);
    kill(worker, SIGCONT);
  });
  EXPECT_EQ(gist(watchdog.run(fake_job("none", {.timeout = 0.3}))), "success release");
}

TEST(Limits, ADeadlineInterruptsAndLeavesNoWorker) {
  Watchdog watchdog(fake_target());
  Job job = fake_job("build:deadlock");
  job.deadline = steady_now() + 0.3;
  EXPECT_THROW(watchdog.run(job), Interrupted);
  EXPECT_THAT(descendants_of(getpid()), IsEmpty());
  EXPECT_EQ(gist(watchdog.run(healthy_job())), "success release");
}

TEST(Limits, AWorkerStopsWhileClstressIsStopped) {
  const ScratchFolder folder;
  const fs::path reached = folder.path() / "reached";
  const fs::path kernel = folder.path() / "k.cl";
  write_file(kernel, fake_kernel("build:sleep=0.5:1/1 fake:build:grow"), Durability::cached);
  for (const int signal : {SIGTSTP, SIGSTOP}) {
    fs::remove(reached);
    const Descriptor output(creat((folder.path() / "output").c_str(), 0600));
    const Process check({.words = {build_path("bin/clstress"), "check", kernel, "-t",
                                   fake_icd_path(), "--memory", "256M", "--timeout", "0.9"},
                         .environment = {{"FAKE_ICD_COUNTER", reached}},
                         .descriptors = {{1, output.get()}}});
    ASSERT_TRUE(comes_true([&] { return fs::exists(reached); }));
    kill(-check.pid(), signal);
    usleep(1'200'000);
    EXPECT_LT(measure_tree(descendants_of(check.pid())).resident_bytes, 256U << 20);
    kill(-check.pid(), SIGCONT);
    ASSERT_TRUE(comes_true([&] { return check.has_ended(); }));
    EXPECT_THAT(read_file(folder.path() / "output"),
                ::testing::AllOf(HasSubstr("memory"), Not(HasSubstr("hang"))));
  }
}

TEST(Wrapper, APidNamespaceDoesNotMakeAnAbortLookLikeAKill) {
  Target target = fake_target();
  target.wrapper = {"unshare", "-r", "--pid", "--fork", "sh", "-c", "\"$@\"; exit $?", "sh"};
  const Outcome outcome = Watchdog(target).run(fake_job("build:abort"));
  EXPECT_EQ(outcome.signal, "SIGABRT");
  EXPECT_EQ(outcome.blame, Blame::driver);
}

class Watched : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "untraced") setenv("CLSTRESS_NO_PTRACE", "1", 1);
    // The last command keeps the shell from becoming the worker.
    if (GetParam() == "wrapped") target.wrapper = {"sh", "-c", "\"$@\"; exit $?", "sh"};
  }
  void TearDown() override { unsetenv("CLSTRESS_NO_PTRACE"); }

  Target target = fake_target();
  const Restarts restarts = GetParam() == "copied" ? Restarts::forked : Restarts::fresh;
};

TEST_P(Watched, VerdictsAreTheSame) {
  Watchdog watchdog(target, nullptr, restarts);
  const Outcome aborted = watchdog.run(fake_job("kernel:abort"));
  EXPECT_EQ(gist(aborted), "crash signal kernel SIGABRT");
  EXPECT_THAT(aborted.message, HasSubstr("ran out of registers"));
  EXPECT_EQ(aborted.frames.empty(), GetParam() == "untraced");
  EXPECT_EQ(gist(watchdog.run(fake_job("build:segv"))), "crash signal build SIGSEGV");
  EXPECT_EQ(gist(watchdog.run(fake_job("build:exit"))), "crash exit build 9");
  EXPECT_EQ(gist(watchdog.run(fake_job("build:spin", {0.3}))), "hang busy build");
  EXPECT_EQ(gist(watchdog.run(fake_job("build:deadlock", {0.3}))), "hang blocked build");
  EXPECT_EQ(gist(watchdog.run(fake_job("build:grow", {.memory = 96 << 20}))), "crash memory build");
  EXPECT_EQ(gist(watchdog.run(healthy_job())), "success release");
}

TEST_P(Watched, ACaseIsTriedAgainWhenItsWorkerIsKilled) {
  const ScratchFolder folder;
  const fs::path reached = folder.path() / "reached";
  target.environment["FAKE_ICD_COUNTER"] = reached;
  Watchdog watchdog(target, nullptr, restarts);
  const auto kill_at_attempt = [&](std::uintmax_t attempt, int signal) {
    std::error_code missing;
    ASSERT_TRUE(comes_true([&] { return fs::file_size(reached, missing) == attempt; }));
    kill(descendants_of(getpid()).back(), signal);
  };
  for (const int signal : {SIGTERM, SIGKILL, SIGINT, SIGHUP, SIGSEGV, SIGABRT}) {
    // Only ptrace shows who sent a fault's signal.
    if (GetParam() == "untraced" && signal == SIGSEGV) break;
    fs::remove(reached);
    const std::jthread killer(kill_at_attempt, 1, signal);
    EXPECT_EQ(gist(watchdog.run(fake_job("build:deadlock:1/9"))), "success release") << signal;
  }

  fs::remove(reached);
  const std::jthread killer([&] {
    for (const int attempt : {1, 2, 3}) kill_at_attempt(attempt, SIGTERM);
  });
  const Outcome outcome = watchdog.run(fake_job("build:deadlock:1/1"));
  EXPECT_EQ(gist(outcome), "crash signal build SIGTERM");
  EXPECT_TRUE(outcome.killed_from_outside);
  EXPECT_EQ(outcome.blame, Blame::unknown);
}

TEST_P(Watched, NothingOutlivesAKilledSupervisor) {
  const ScratchFolder litter;
  const fs::path reached = litter.path() / "reached";
  target.environment["FAKE_ICD_COUNTER"] = reached;
  const pid_t supervisor = fork();
  if (supervisor == 0) {
    setenv("TMPDIR", litter.path().c_str(), 1);
    Watchdog(target, nullptr, restarts).run(fake_job("build:linger fake:build:deadlock:1/1"));
    _exit(0);
  }
  EXPECT_TRUE(comes_true([&] { return fs::exists(reached); }));
  const std::vector<pid_t> processes = descendants_of(supervisor);
  kill(supervisor, SIGKILL);
  waitpid(supervisor, nullptr, 0);
  EXPECT_GE(processes.size(), 2U);
  EXPECT_TRUE(comes_true([&] { return std::ranges::none_of(processes, is_running); }));
}

INSTANTIATE_TEST_SUITE_P(Fake, Watched,
                         ::testing::Values("traced", "untraced", "wrapped", "copied"),
                         named_by_parameter);

}  // namespace
}  // namespace clstress::testing
