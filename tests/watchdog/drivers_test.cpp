// Routes, blame, includes and forked workers on real drivers, and offline compilers.
#include "core/scratch.hpp"
#include "tests/watchdog/jobs.hpp"

namespace clstress::testing {
namespace {

Job by_route(Job job, Route route) {
  job.test.route = route;
  return job;
}

class Driver : public ::testing::TestWithParam<std::string> {
 protected:
  Target target = real_target(GetParam());
};

TEST_P(Driver, TakesEveryRouteThatItOffers) {
  Watchdog watchdog(target);
  for (const Route route : {Route::source, Route::link, Route::binary, Route::spirv}) {
    SCOPED_TRACE(name_of(route));
    if (route == Route::spirv && !target.dialect.has("cl_khr_il_program")) {
      EXPECT_THROW(watchdog.run(by_route(healthy_job(), route)), Error);
      continue;
    }
    const Outcome healthy = watchdog.run(by_route(healthy_job(), route));
    EXPECT_EQ(gist(healthy), "success release") << healthy.message << healthy.log;
    const Outcome refused = watchdog.run(by_route(kernel_job("no_such_name = 1;"), route));
    const bool compiles_apart = route == Route::link || route == Route::spirv;
    EXPECT_EQ(gist(refused),
              compiles_apart ? "error diagnostic compile" : "error diagnostic build");
    EXPECT_THAT(refused.message, HasSubstr("no_such_name"));
  }
}

TEST_P(Driver, LaunchesInForkedWorkers) {
  Watchdog watchdog(target, nullptr, Restarts::forked);
  Job job = kernel_job("out[get_global_id(0)] = 0x01010101 * (1 + get_global_id(0));");
  job.read_back = true;
  for (int copy = 0; copy < 2; ++copy) {
    const Outcome outcome = watchdog.run(job);
    EXPECT_EQ(gist(outcome), "success release");
    EXPECT_TRUE(outcome.warm);
    ASSERT_EQ(outcome.buffers.size(), 1U);
    EXPECT_EQ(outcome.buffers.begin()->second.substr(2, 4), "\1\1\2\2");
    watchdog.retire();
  }
}

TEST_P(Driver, LaunchesAtAnOffsetAndReturnsWhatEachKernelPrinted) {
  Job job =
      job_for("kernel void k(global int* out) { out[get_global_id(0)] = get_global_offset(0); }\n",
              Depth::launch);
  const bool has_printf = target.dialect.has_version(120);
  if (has_printf) {
    job.test.source += R"(kernel void p() { printf("id %d\n", (int)get_global_id(0)); })";
    job.kernels.push_back({.name = "p"});
  }
  job.test.launch = {.global = {1}, .offset = {2}};
  job.read_back = true;
  Outcome outcome = Watchdog(target).run(job);
  ASSERT_EQ(gist(outcome), "success release") << outcome.message;
  EXPECT_EQ(outcome.buffers["k.out"].substr(0, 9), std::string(8, '\0') + '\2');
  EXPECT_EQ(outcome.printed.at("k"), "");
  if (has_printf) {
    EXPECT_EQ(outcome.printed["p"], "id 2\n");
  }
}

TEST(Spirv, GoesThroughTheExtensionOnADeviceOlderThan21) {
  Watchdog watchdog(fake_target({{"FAKE_ICD_MODE", "il-extension"}}));
  EXPECT_EQ(gist(watchdog.run(by_route(healthy_job(Depth::build), Route::spirv))), "success build");
}

TEST(ReadBack, IncludesEachKindOfWrittenImage) {
  Job job = job_for(R"(
    kernel void k(read_only image2d_t in, write_only image2d_t plane, write_only image1d_array_t rows,
                  write_only image2d_array_t planes) {
      write_imagei(plane, (int2)(1, 2), (int4)(7));
      write_imagei(rows, (int2)(1, 3), (int4)(8));
      write_imagei(planes, (int4)(1, 2, 3, 0), (int4)(9));
    })",
                    Depth::launch);
  const auto image = [](const char* name, const char* type, const char* access = "write_only") {
    return KernelArgument{.name = name,
                          .kind = ArgumentKind::image,
                          .type = type,
                          .access = access,
                          .channel = ScalarKind::signed_integer};
  };
  job.kernels[0].arguments = {image("in", "image2d_t", "read_only"), image("plane", "image2d_t"),
                              image("rows", "image1d_array_t"), image("planes", "image2d_array_t")};
  job.test.launch.global = {1};
  job.read_back = true;
  Outcome outcome = Watchdog(real_target("oclgrind")).run(job);
  ASSERT_EQ(outcome.buffers.size(), 3U) << outcome.message;
  constexpr std::size_t texel = 16;
  EXPECT_EQ(outcome.buffers["k.plane"].find('\7'), (2 * 16 + 1) * texel);
  EXPECT_EQ(outcome.buffers["k.rows"].find('\10'), (3 * 16 + 1) * texel);
  EXPECT_EQ(outcome.buffers["k.planes"].find('\11'), (3 * 256 + 2 * 16 + 1) * texel);
  EXPECT_EQ(outcome.buffers["k.planes"].size(), 1024 * texel);
}

INSTANTIATE_TEST_SUITE_P(Real, Driver,
                         ::testing::Values("pocl3", "pocl7", "intelcpu", "rusticl", "clover",
                                           "oclgrind"),
                         named_by_parameter);

class CpuDriver : public Driver {};

TEST_P(CpuDriver, FaultsAndHangsInTheRunningKernelAreMarked) {
  Watchdog watchdog(target);
  const Outcome beside = watchdog.run(kernel_job("out[-1] = 7;"));
  EXPECT_TRUE(beside.in_kernel) << gist(beside);

  watchdog.run(healthy_job());
  // llvmpipe leaves any one loop after 65,535 rounds.
  if (GetParam() != "rusticl") {
    Job endless = kernel_job("while (*(volatile global int*)out == 0) {}");
    endless.limits.timeout = 2;
    const Outcome spun = watchdog.run(endless);
    EXPECT_EQ(gist(spun), "hang busy launch");
    EXPECT_TRUE(spun.in_kernel) << functions_in(spun.frames);
  }

  const Outcome wild = watchdog.run(kernel_job("out[(1L << 44) + get_global_id(0)] = 7;"));
  EXPECT_EQ(gist(wild), "crash signal launch SIGSEGV");
  EXPECT_TRUE(wild.in_kernel);
}

INSTANTIATE_TEST_SUITE_P(Real, CpuDriver,
                         ::testing::Values("pocl3", "pocl7", "intelcpu", "rusticl"),
                         named_by_parameter);

TEST(Interpreter, AnEndlessLoopIsMarkedAsInTheKernel) {
  Job endless = kernel_job("while (*(volatile global int*)out == 0) {}");
  endless.limits.timeout = 1;
  const Outcome spun = Watchdog(real_target("oclgrind")).run(endless);
  EXPECT_EQ(gist(spun), "hang busy launch");
  EXPECT_TRUE(spun.in_kernel);
}

TEST(Includes, AreFoundBesideTheCaseInAFolderWithBlanks) {
  const ScratchFolder scratch;
  Job job = job_for("#include \"beside.h\"\n", Depth::build);
  job.folder = scratch.path() / "my \"kernels\"";
  write_file(job.folder / "beside.h", "#error found it\n");
  const Outcome outcome = Watchdog(real_target("pocl3")).run(job);
  EXPECT_THAT(outcome.message, HasSubstr("found it"));
  EXPECT_THAT(outcome.log, HasSubstr(job.folder / "beside.h"));
}

Target command_target(const std::string& command) {
  return select_targets({.commands = {command}}).front();
}

TEST(Offline, OclocBuildsRefusesAndCrashes) {
  require_available("ocloc");
  Watchdog watchdog(select_targets({.names = {"ocloc"}}).front());
  EXPECT_EQ(gist(watchdog.run(healthy_job())), "success build");
  const Outcome refused = watchdog.run(kernel_job("no_such_name = 1;"));
  EXPECT_EQ(refused.reason, Reason::diagnostic);
  EXPECT_THAT(refused.message, HasSubstr("no_such_name"));
  const Outcome crashed = watchdog.run(case_job("constant-self-link.cl", Depth::build));
  EXPECT_EQ(gist(crashed), "crash signal build SIGSEGV");
  EXPECT_TRUE(crashed.stack_overflow);
}

TEST(Offline, ClangsOwnCrashReportIsSeenThrough) {
  Watchdog watchdog(select_targets({.names = {"clang-19-amdgcn"}}).front());
  EXPECT_EQ(gist(watchdog.run(healthy_job())), "success build");
  const Outcome crashed = watchdog.run(job_for("#pragma clang __debug crash\n"));
  EXPECT_EQ(gist(crashed), "crash signal build SIGILL");
  EXPECT_THAT(functions_in(crashed.frames), HasSubstr("HandlePragma"));
  Job endless =
      job_for("#define A(x) x x x x x x x x\n#if A(A(A(A(A(A(A(A(A(A(A(+1)))))))))))\n#endif\n");
  endless.limits.timeout = 0.5;
  EXPECT_EQ(gist(watchdog.run(endless)), "hang busy build");
}

TEST(Offline, WhatACaseMakesACompilerSayIsNotACrash) {
  Watchdog watchdog(select_targets({.names = {"clang-19-amdgcn"}}).front());
  for (const std::string words :
       {"LLVM ERROR: Cannot select: t7", "PLEASE submit a bug report", "Segmentation fault"}) {
    EXPECT_EQ(gist(watchdog.run(job_for("#error " + words + "\n"))), "error diagnostic build 1");
  }
}

TEST(Offline, AFatalErrorThatTheErrorLimitHidesIsNotACrash) {
  Watchdog watchdog(select_targets({.names = {"clang-19-amdgcn"}}).front());
  std::string source;
  for (int i = 0; i < 25; ++i) source += "#error no\n";
  const Outcome outcome =
      watchdog.run(job_for(source + "#pragma clang __debug llvm_fatal_error\n"));
  EXPECT_THAT(outcome.log + outcome.output, HasSubstr("with exit code 70"));
  EXPECT_EQ(gist(outcome), "error diagnostic build 70");
}

TEST(Offline, ClangsSummaryIsNotTheMessageOfACrash) {
  Watchdog watchdog(select_targets({.names = {"clang-19-amdgcn"}}).front());
  const Outcome outcome = watchdog.run(job_for("#pragma clang __debug crash\n"));
  EXPECT_THAT(outcome.output, HasSubstr("frontend command failed"));
  EXPECT_EQ(outcome.message, "");
}

TEST(Offline, ACompilerWhoseChildIsKilledIsRunAgain) {
  const ScratchFolder scratch;
  const fs::path script = scratch.path() / "compile.sh";
  write_file(script, "[ -e \"$0.ran\" ] && exit 0\n: >\"$0.ran\"\nsh -c 'kill -9 $$' || exit 1\n");
  Watchdog watchdog(command_target("sh '" + script.native() + "' {}"));
  EXPECT_EQ(gist(watchdog.run(healthy_job())), "success build");
}

TEST(Offline, ACrashUnderAScriptIsFound) {
  const ScratchFolder scratch;
  const fs::path script = scratch.path() / "compile.sh";
  write_file(script,
             "clang-19 -fsyntax-only -fno-crash-diagnostics \"$1\" 2>/dev/null || exit 1\n");
  Watchdog watchdog(command_target("sh '" + script.native() + "' {}"));
  EXPECT_EQ(gist(watchdog.run(job_for("#pragma clang __debug crash\n"))),
            "crash signal build SIGILL");
  EXPECT_EQ(gist(watchdog.run(job_for("#error\n"))), "error diagnostic build 1");
}

}  // namespace
}  // namespace clstress::testing
