// Every way in which a driver can fail, at every stage, on the fake driver.
#include "core/scratch.hpp"
#include "tests/watchdog/jobs.hpp"
#include "watchdog/tracing/procfs.hpp"

namespace clstress::testing {
namespace {

class AtStage : public ::testing::TestWithParam<std::string> {
 protected:
  // Afterwards the same watchdog must still give a healthy case its verdict.
  Outcome provoke(const std::string& fault, Limits limits = {}) {
    const std::string& stage = GetParam();
    // Only the first time: a context sees no source that could carry the rule.
    Watchdog watchdog(fake_target(
        {{"FAKE_ICD_RULES", stage + ":" + fault + ":1/1000"}, {"FAKE_ICD_COUNTER", counter}}));
    fs::remove(counter);
    Job job = healthy_job();
    job.limits = limits;
    if (stage == "compile" || stage == "link") job.test.route = Route::link;
    if (stage == "rebuild" || stage == "binary") job.test.route = Route::binary;
    Outcome outcome = watchdog.run(job);
    const Outcome next = watchdog.run(healthy_job());
    EXPECT_EQ(gist(next), "success release");
    EXPECT_EQ(next.output, "");
    if (outcome.verdict != Verdict::success) {
      EXPECT_FALSE(next.warm);
    }
    return outcome;
  }

  const ScratchFolder folder;
  const fs::path counter = folder.path() / "count";
};

TEST_P(AtStage, Signal) {
  const Outcome outcome = provoke("segv");
  EXPECT_EQ(gist(outcome), "crash signal " + GetParam() + " SIGSEGV");
  EXPECT_EQ(outcome.blame, Blame::driver);
  EXPECT_FALSE(outcome.in_kernel);
  ASSERT_THAT(outcome.frames, Not(IsEmpty()));
  EXPECT_THAT(outcome.frames[0].function, HasSubstr("lower_store()"));
  EXPECT_EQ(outcome.frames[0].module, "libfake_icd.so");
  EXPECT_THAT(outcome.frames[0].file, HasSubstr("faults.cpp"));
  EXPECT_GT(outcome.frames[0].line, 0U);
}

TEST_P(AtStage, Exit) {
  const Outcome outcome = provoke("exit=0");
  EXPECT_EQ(gist(outcome), "crash exit " + GetParam() + " 0");
  EXPECT_THAT(functions_in(outcome.frames), HasSubstr("commit_fault"));
}

// The stages in between are handled like `build`, and the tests above show that each is reported.
class AtMainStage : public AtStage {};

TEST_P(AtMainStage, Spin) {
  const Outcome outcome = provoke("spin", {.timeout = 0.3});
  EXPECT_EQ(gist(outcome), "hang busy " + GetParam());
  EXPECT_EQ(outcome.blame, Blame::driver);
  EXPECT_GE(outcome.cpu_seconds, 0.3);
  EXPECT_THAT(functions_in(outcome.frames), HasSubstr("iterate_to_fixed_point"));
}

TEST_P(AtMainStage, Deadlock) {
  const Outcome outcome = provoke("deadlock", {.timeout = 0.3});
  EXPECT_EQ(gist(outcome), "hang blocked " + GetParam());
  EXPECT_THAT(functions_in(outcome.frames), HasSubstr("wait_for_lock"));
}

TEST_P(AtMainStage, MemoryGrowth) {
  const Outcome outcome = provoke("grow", {.memory = 96 << 20});
  EXPECT_EQ(gist(outcome), "crash memory " + GetParam());
  EXPECT_THAT(functions_in(outcome.frames), HasSubstr("inline_for_ever"));
}

TEST_P(AtMainStage, OutputFlood) {
  const Outcome outcome = provoke("flood=16");
  EXPECT_EQ(gist(outcome), "success release");
  if (GetParam() == "context") {
    EXPECT_EQ(outcome.output, "");
  } else {
    EXPECT_THAT(outcome.output, ::testing::StartsWith("flood begins\n"));
    EXPECT_THAT(outcome.output, ::testing::EndsWith("flood ends\n"));
    EXPECT_LT(outcome.output.size(), 100'000U);
  }
}

TEST_P(AtMainStage, LingeringChild) {
  EXPECT_EQ(gist(provoke("linger")), "success release");
  // An orphan would keep the environment of the worker that it was forked from.
  for (const auto& entry : fs::directory_iterator("/proc")) {
    const auto process = static_cast<pid_t>(leading_number(entry.path().filename().native()));
    EXPECT_FALSE(contains(read_proc(process, "environ"), counter.native()));
  }
}

INSTANTIATE_TEST_SUITE_P(Fake, AtStage,
                         ::testing::Values("context", "compile", "link", "build", "rebuild",
                                           "binary", "kernel", "args", "launch", "release"),
                         named_by_parameter);
INSTANTIATE_TEST_SUITE_P(Fake, AtMainStage,
                         ::testing::Values("context", "build", "launch", "release"),
                         named_by_parameter);

struct Ending {
  const char* fault;
  const char* gist;
  const char* message;
  const char* function;
};

constexpr std::array<Ending, 14> endings{{
    {"wild-jump", "crash signal build SIGSEGV", "", "switch_on_opcode"},
    {"ill", "crash signal build SIGILL", "", "commit_fault"},
    {"fpe", "crash signal build SIGFPE", "", "fold_division"},
    {"abort", "crash signal build SIGABRT", "ran out of registers", "allocate_registers"},
    {"unreachable", "crash signal build SIGABRT", "UNREACHABLE executed at Fake", "say_and_abort"},
    {"llvm-error", "crash signal build SIGABRT", "LLVM ERROR: Cannot select", "say_and_abort"},
    {"panic", "crash signal build SIGABRT", "panicked at 'no such block'", "say_and_abort"},
    {"throw", "crash signal build SIGABRT", "no such operand", "commit_fault"},
    {"handled", "crash signal build SIGSEGV", "", "lower_store"},
    {"child", "crash signal build SIGSEGV", "", "run_faulty_linker"},
    {"recover", "success release", "", ""},
    {"internal", "error internal build", "cannot legalize this node", ""},
    {"diagnostic", "error diagnostic build", "the fake compiler refuses this", ""},
    {"error", "error api build", "clBuildProgram returned CL_OUT_OF_RESOURCES", ""},
}};

TEST(Endings, AreToldApartHoweverTheWorkerIsMadeAndWatched) {
  for (const Restarts restarts : {Restarts::fresh, Restarts::forked}) {
    for (const bool covered : {false, true}) {
      Coverage coverage;
      Watchdog watchdog(fake_target(), covered ? &coverage : nullptr, restarts);
      for (const Ending& ending : endings) {
        SCOPED_TRACE(ending.fault);
        const Outcome outcome = watchdog.run(fake_job(std::string("build:") + ending.fault));
        EXPECT_EQ(gist(outcome), ending.gist);
        EXPECT_THAT(outcome.message, HasSubstr(ending.message));
        EXPECT_THAT(functions_in(outcome.frames), HasSubstr(ending.function));
        EXPECT_FALSE(outcome.stack_overflow);
      }
    }
  }
}

TEST(Endings, AFaultThatWasSurvivedIsNotBlamedForALaterCrash) {
  Watchdog watchdog(fake_target());
  for (const std::string later : {"build", "kernel"}) {
    const Outcome outcome = watchdog.run(fake_job("build:recover fake:" + later + ":abort"));
    EXPECT_EQ(gist(outcome), "crash signal " + later + " SIGABRT");
  }
}

TEST(Endings, AStackOverflowShowsItsRecursion) {
  const Outcome outcome = Watchdog(fake_target()).run(fake_job("build:overflow"));
  EXPECT_TRUE(outcome.stack_overflow);
  ASSERT_GT(outcome.frames.size(), 100U);
  EXPECT_THAT(outcome.frames[100].function, HasSubstr("visit_operands"));
}

TEST(Endings, AContextThatCannotBeMadeIsNoVerdict) {
  Target target = fake_target();
  target.environment["FAKE_ICD_RULES"] = "context:error";
  EXPECT_THAT([&] { Watchdog(target).run(healthy_job()); },
              ::testing::ThrowsMessage<Error>(HasSubstr("clCreateContext returned")));
}

TEST(Sanitizer, ItsReportIsTheMessageAndHealthyCasesPass) {
  Watchdog watchdog(fake_target({}, FakeBuild::sanitized));
  EXPECT_EQ(gist(watchdog.run(healthy_job())), "success release");
  const Outcome overrun = watchdog.run(fake_job("build:heap"));
  EXPECT_EQ(overrun.verdict, Verdict::crash);
  EXPECT_EQ(overrun.blame, Blame::driver);
  EXPECT_THAT(overrun.message, HasSubstr("AddressSanitizer: heap-buffer-overflow"));
  EXPECT_THAT(overrun.message, HasSubstr("copy_name"));
  EXPECT_THAT(watchdog.run(fake_job("kernel:segv")).message, HasSubstr("lower_store"));
  EXPECT_EQ(gist(watchdog.run(fake_job("args:exit"))), "crash exit args 9");
  EXPECT_EQ(gist(watchdog.run(fake_job("build:spin", {.timeout = 0.3}))), "hang busy build");
  EXPECT_EQ(gist(watchdog.run(fake_job("build:deadlock", {.timeout = 0.3}))), "hang blocked build");
  EXPECT_EQ(gist(watchdog.run(fake_job("build:grow", {.memory = 128 << 20}))),
            "crash memory build");
}

}  // namespace
}  // namespace clstress::testing
