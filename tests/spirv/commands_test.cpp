// Modules and the route `spirv`, through whole commands on real drivers.
#include "core/case_file.hpp"
#include "core/spirv.hpp"
#include "tests/spirv/modules.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workspace.hpp"

namespace clstress::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string subtracting_kernel = R"(
  int scaled(int x) { return x * 3; }
  kernel void k(global int* out, global int* more, int n) {
    const int id = get_global_id(0);
    if (id > 1) more[id] = scaled(id);
    out[id] = 40 - n;
  }
  kernel void other(global float* out) { out[get_global_id(0)] = 1; })";

class SpirvCommand : public Workspace {
 protected:
  const Words faulty{
      "-t",    driver_path("intelcpu"),
      "--env", "OPENCL_LAYERS=" + build_path("tests/libsubtraction_layer.so").string(),
      "--env", "MODULE_COPY=" + at("received.spv")};
  const Words without_fault{"--env", "CL_CONFIG_USE_VECTORIZER=false"};
};

TEST_F(SpirvCommand, FindsReducesAndReplaysAWrongResult) {
  const std::string binary = compiled(subtracting_kernel);
  put("in/m.case.json", R"({"launch": {"global": [4], "arguments": {"n": 7}}})");
  const CliResult checked =
      run_clstress(Words{"check", put("in/m.spv", binary), "--json"} + faulty);
  EXPECT_EQ(read_file(at("received.spv")), binary);
  EXPECT_EQ(json_lines(checked.out).at(0)["kind"], "wrong-result");
  EXPECT_EQ(run_clstress(Words{"check", at("in"), "--kernel", "other"} + faulty).status, 0);

  const Json finding =
      json_of(Words{"triage", at("in"), "-o", at("out")} + faulty, 1)["findings"].at(0);
  EXPECT_EQ(finding["reduced"], true);
  const fs::path folder = finding["dir"].get<std::string>();
  const std::string text = read_file(folder / "repro.spvasm");
  EXPECT_THAT(text, AllOf(HasSubstr("OpISub"), Not(HasSubstr("other")), Not(HasSubstr("OpBranch")),
                          Not(HasSubstr("OpFunctionCall"))));
  EXPECT_LT(split(text, '\n').size(), 35) << text;
  EXPECT_EQ(read_file(finding["repro"].get<std::string>()), spirv_binary(text));
  EXPECT_EQ(read_file(folder / "original.spv"), binary);
  EXPECT_THAT(read_file(folder / "report.md"), HasSubstr(text));
  EXPECT_EQ(run_process({.words = {"spirv-val", folder / "repro.spv"}}, 60).exit_code, 0);

  const Json merged = json_of({"merge", at("out"), "-o", at("merged")}, 1)["findings"].at(0);
  EXPECT_EQ(read_file(merged["repro"].get<std::string>()), spirv_binary(text));
  EXPECT_EQ(json_of({"replay", folder}, 1)["standing"], "remains");
  EXPECT_EQ(json_of(Words{"replay", folder} + without_fault, 0)["standing"], "fixed");

  const Completion program = run_process(
      {.words = {"sh", "-c", "cc repro.c -o repro -lOpenCL && ./repro"}, .directory = folder}, 120);
  EXPECT_EQ(program.exit_code, 1) << program.output;
  EXPECT_THAT(program.output, HasSubstr("clEnqueueNDRangeKernel"));
}

TEST_F(SpirvCommand, TellsTheProducersFaultFromTheDrivers) {
  put("k.case.json", R"({"route": "spirv", "spirv_producer": "llvm-spirv-15", "depth": "launch",
                         "spirv_passes": ["ssa-rewrite", "merge-blocks"]})");
  const std::string kernel = put("k.cl", subtracting_kernel);
  EXPECT_EQ(json_lines(run_clstress(Words{"check", kernel, "--json"} + faulty).out).at(0)["kind"],
            "wrong-result");

  const auto with_producer_that_writes = [&](const std::string& opcode) {
    fs::permissions(
        put("bin/llvm-spirv-15",
            fmt::format("#!/bin/sh\n{} \"$@\" && spirv-dis case.spv | sed s/OpISub/{}/ | "
                        "spirv-as --target-env spv1.0 -o case.spv -\n",
                        find_on_path("llvm-spirv-15")->string(), opcode)),
        fs::perms::owner_all);
    const CliResult result =
        run_clstress({"check", kernel, "-t", driver_path("intelcpu"), "--json"},
                     {{"PATH", at("bin") + ":" + std::getenv("PATH")}});
    EXPECT_EQ(result.status, 0) << result.out;
    return result.out;
  };
  EXPECT_THAT(with_producer_that_writes("OpIAdd"), HasSubstr("the producer made allows this"));
  EXPECT_THAT(with_producer_that_writes("OpFSub"), HasSubstr("from llvm-spirv-15 is not valid"));
}

TEST_F(SpirvCommand, ReducesTheRouteToWhatTheFailureNeeds) {
  put("k.case.json", R"({"route": "spirv", "spirv_producer": "llvm-spirv-15-O2",
                         "spirv_passes": ["merge-blocks", "strip-debug", "ccp"]})");
  const std::string kernel = put("k.cl", "kernel void k(global int* p) { *p = 1; }");
  const Words flags =
      fake_flags("build:segv@OpenCL.std") + Words{"--env", "FAKE_ICD_MODE=il-extension"};
  json_of(Words{"reduce", kernel, "-o", at("small.cl")} + flags, 0);
  const TestCase small = read_case(at("small.cl"));
  EXPECT_EQ(small.route, Route::spirv);
  EXPECT_EQ(small.spirv_producer, "llvm-spirv-15");
  EXPECT_THAT(small.spirv_passes, ::testing::IsEmpty());
}

TEST_F(SpirvCommand, ComparesWithExpectWhatTheExecutorCannotRun) {
  put("m.case.json", R"({"launch": {"arguments": {"n": 7, "out": {"expect": [33, 33]}}}})");
  put("m.spvasm",
      module_with("%x = OpISub %int %forty %n\n%y = OpSMod %int %x %most\nOpStore %at %y"));
  const Words check = Words{"check", at("m.spvasm")} + faulty;
  EXPECT_EQ(json_of(check, 1)["kind"], "wrong-result");
  EXPECT_EQ(json_of(check + without_fault, 0)["compared"], true);
}

}  // namespace
}  // namespace clstress::testing
