#include "core/process.hpp"
#include "tests/diagnosis/findings.hpp"
#include "tests/support/workspace.hpp"

namespace clstress::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Export : public Workspace {
 protected:
  std::string saved(Finding finding, const std::string& name) const {
    finding.dir = at(name);
    make_folder(finding.dir);
    write_finding_folder(finding, "", "");
    return finding.dir;
  }

  CliResult exported(const std::string& folder, const std::string& format) const {
    return run_clstress({"export", folder, "--as", format, "-o", at("out")});
  }

  // As LLVM's own suites are configured, with Debian's tools.
  Completion run_lit(const std::string& file) const {
    put("out/lit.cfg",
        "import lit.formats\nconfig.name = 'exported'\nconfig.test_format = lit.formats.ShTest()\n"
        "config.suffixes = ['.ll', '.cl']\n"
        "config.environment['PATH'] = '/usr/lib/llvm-19/bin:/usr/bin'\n"
        "config.environment['LLVM_DISABLE_SYMBOLIZATION'] = '1'\n"
        "config.substitutions.append(('%clang_cc1', 'clang -cc1'))\n");
    return run_process(
        {.words = {"python3", "/usr/lib/llvm-19/build/utils/lit/lit.py", "-v", at("out/" + file)}},
        120);
  }
};

TEST_F(Export, GivesLitTheLlcLineOfABackEndCrash) {
  require_available("r600");
  Finding finding = diagnosed(named_target("clang-19-r600-cedar"),
                              found("r600-global-atomic").repro, Depth::build);
  EXPECT_EQ(finding.culprit.name, "instruction selection");
  EXPECT_EQ(finding.culprit.command, "llc -mtriple=r600 -mcpu=cedar -O2 -o /dev/null before.ll");
  finding.title += " RUN: touch " + at("ran");
  ASSERT_EQ(exported(saved(finding, "An atomic"), "lit").status, 0);
  const std::string test = read_file(at("out/an-atomic.ll"));
  EXPECT_THAT(test, StartsWith("; RUN: llc -mtriple=r600 -mcpu=cedar -O2 < %s -o /dev/null\n"));
  EXPECT_THAT(run_lit("an-atomic.ll").output,
              AllOf(HasSubstr("FAIL:"), HasSubstr("Cannot select")));
  put("out/sound.ll", replace_all(test, "llc -mtriple=r600 -mcpu=cedar", "opt"));
  EXPECT_THAT(run_lit("sound.ll").output, HasSubstr("PASS:"));
  EXPECT_FALSE(fs::exists(at("ran")));

  Finding edited = finding;
  edited.repro.source = "kernel void k(global int *out) { *out = 1; }\n";
  expect_refusal(exported(saved(edited, "edited"), "lit"), "no longer fails");
  edited.kernels = {{.name = "k", .arguments = {{.access = "read_only, f()"}}}};
  expect_refusal(exported(saved(edited, "access"), "pocl"), "must be read_only");

  finding.target.kind = TargetKind::cpu;
  finding.culprit.command = "llc -load=plugin.so before.ll";
  expect_refusal(exported(saved(finding, "received"), "lit"), "may not hold -load=plugin.so");
}

TEST_F(Export, GivesLitTheSourceOfAFrontEndCrash) {
  ASSERT_EQ(exported(found_path("intel-block-in-parentheses"), "lit").status, 0);
  EXPECT_THAT(run_lit("intel-block-in-parentheses.cl").output,
              AllOf(HasSubstr("FAIL:"), HasSubstr("Stack dump")));
  expect_refusal(exported(found_path("pocl-store-of-first-item"), "lit"), "fails in a driver");
}

TEST_F(Export, GivesPoclAProgramThatFailsOnlyOnTheBuggyDriver) {
  Finding finding = found("pocl-load-moved-past-barrier");
  finding.repro.source += "/* \"quoted\" \\ ?\?/ */\n";
  finding.title += " */ \\";
  ASSERT_EQ(exported(saved(finding, "moved-load"), "pocl").status, 0);
  EXPECT_THAT(read_file(at("out/test_moved_load.cmake")),
              HasSubstr(R"(add_test_pocl(NAME "regression/test_moved_load" COMMAND)"));
  // The two things that it takes from PoCL's tree.
  put("out/pocl_opencl.h", R"(#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#define CHECK_CL_ERROR(call) if (call) return 2
static cl_int poclu_get_any_device2(cl_context* c, cl_device_id* d, cl_command_queue* q, cl_platform_id* p) {
  cl_int status = clGetPlatformIDs(1, p, 0) || clGetDeviceIDs(*p, CL_DEVICE_TYPE_ALL, 1, d, 0);
  if (!status) *q = clCreateCommandQueue(*c = clCreateContext(0, 1, d, 0, 0, 0), *d, 0, &status);
  return status;
}
)");
  const Completion built =
      run_process({.words = {"cc", "-Wall", "-Werror", at("out/test_moved_load.c"), "-lOpenCL",
                             "-o", at("test")}},
                  120);
  ASSERT_EQ(built.exit_code, 0) << built.output;
  const auto run_on = [&](const std::string& driver) {
    return run_process({.words = {at("test")},
                        .environment = {{"OCL_ICD_VENDORS", driver_path(driver)},
                                        {"POCL_CACHE_DIR", at("cache")}}},
                       120);
  };
  const Completion buggy = run_on("pocl7");
  EXPECT_EQ(buggy.exit_code, 1);
  EXPECT_THAT(buggy.output, HasSubstr("wrong result"));
  EXPECT_EQ(run_on("oclgrind").output, "OK\n");
}

TEST_F(Export, GivesPiglitTheWholeLaunch) {
  Finding finding = found("pocl-store-of-first-item");
  ASSERT_EQ(exported(saved(finding, "store"), "piglit").status, 0);
  EXPECT_THAT(read_file(at("out/store.cl")),
              AllOf(StartsWith("/*!\n"),
                    HasSubstr("global_size: 4 0 0\nlocal_size: 4 0 0\n"
                              "arg_in: 0 buffer int[4] repeat 0\narg_in: 1 int 1\narg_in: 2 int 0\n"
                              "arg_out: 0 buffer int[4] 65535 0 0 0\n!*/\n\n" +
                              finding.repro.source)));
  EXPECT_EQ(exported(at("store"), "piglit").status, 0);
  put("out/store.cl", "mine");
  expect_refusal(exported(at("store"), "piglit"), "exists and differs");
  EXPECT_EQ(read_file(at("out/store.cl")), "mine");

  finding.repro.source += "/*! a comment !*/\n";
  ASSERT_EQ(exported(saved(finding, "comment"), "piglit").status, 0);
  EXPECT_EQ(read_file(at("out/comment.inc")), finding.repro.source);
  EXPECT_THAT(read_file(at("out/comment.program_test")),
              HasSubstr("program_source_file: comment.inc\n"));

  expect_refusal(exported(found_path("pocl-image-buffer-width"), "piglit"), "no image1d_buffer_t");
  finding.repro.options += " -Xclang -load";
  expect_refusal(exported(saved(finding, "plugin"), "piglit"), "-Xclang");
}

TEST_F(Export, GivesPiglitAFloatsTolerance) {
  Finding finding =
      diagnosed(with_planted_fault("cospi=sinpi"),
                {.source = "kernel void k(global float* p) { *p = cospi(*p); }",
                 .launch = {.global = {1}, .arguments = {{"p", {.values = {0.125}}}}}});
  ASSERT_EQ(exported(saved(finding, "cospi"), "piglit").status, 0);
  EXPECT_THAT(
      read_file(at("out/cospi.cl")),
      ::testing::ContainsRegex("arg_in: 0 buffer uint.1. 0x3e000000\n"
                               "arg_out: 0 buffer float.1. 0x1.d906b.p-1 tolerance 4 ulp\n"));
  finding.repro.launch.arguments["p"].values = {NAN};
  expect_refusal(exported(saved(finding, "nan"), "piglit"), "where a NaN or an infinity is right");
}

}  // namespace
}  // namespace clstress::testing
