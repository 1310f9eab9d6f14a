// `clstress reduce` on wrong results, from a rhadd that the field ICD miscompiles.
#include "core/case_file.hpp"
#include "language/constructs.hpp"
#include "language/parser.hpp"
#include "tests/support/field_icd.hpp"
#include "tests/support/workspace.hpp"

namespace clstress::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Words wrong_rhadd() {
  const TargetRequest field = field_request("rhadd");
  Words words{"-t", field.names[0]};
  for (const auto& [name, value] : field.environment) {
    words = words + Words{"--env", name + "=" + value};
  }
  return words;
}

class WrongResult : public Workspace {
 protected:
  // The result, which `check` must find wrong with no other flag.
  TestCase reduced(const std::string& file, const Words& targets, const Words& flags = {}) {
    const CliResult result =
        run_clstress(Words{"reduce", file, "-o", at("small.cl"), "--json"} + targets + flags);
    EXPECT_EQ(result.status, 0) << result.err;
    messages = result.err;
    summary = Json::parse(result.out);
    EXPECT_EQ(summary["complete"], true);
    const CliResult check = run_clstress(Words{"check", at("small.cl"), "--json"} + targets);
    EXPECT_THAT(check.out, HasSubstr("wrong-result")) << check.err;
    return read_case(at("small.cl"));
  }

  std::string kernel(const std::string& source, const std::string& launch) const {
    put("k.case.json", R"({"launch": )" + launch + "}");
    return put("k.cl", source);
  }

  static std::vector<std::string> constructs_of(const TestCase& test) {
    return constructs_in(*Parser(full_dialect()).parse(test));
  }

  std::string messages;
  Json summary;
};

// rhadd is wrong only for an odd sum, which only the sixth iteration gives it.
TEST_F(WrongResult, AWrongBuiltinIsExtractedFromATiledFloatKernel) {
  const std::string file = kernel(R"(
    kernel void k(global float *out, global const float *in) {
      local float tile[8];
      int me = get_local_id(0);
      tile[me] = fabs(in[me]) * 2.0f;
      barrier(CLK_LOCAL_MEM_FENCE);
      float sum = 0;
      for (int i = 0; i < 8; i++) sum += rhadd(convert_int(tile[i]), max(2 * me, 4));
      out[me] = sum;
    })",
                                  R"({"global": [8], "local": [8],
             "arguments": {"in": [1, 2, 3, 4, 5, -6.5, 7, 8], "out": {"expect": [53]}}})");
  const TestCase result = reduced(file, wrong_rhadd());
  EXPECT_THAT(constructs_of(result), ElementsAre("rhadd")) << result.source;
  EXPECT_THAT(read_file(at("small.case.json")), Not(HasSubstr("expect")));
  EXPECT_LT(summary["tests"], 50);
}

// Only one pixel of one kernel's large launch has an odd sum.
TEST_F(WrongResult, ACapturedLaunchShrinksToTheItemAndTheDataThatGoWrong) {
  std::vector<int> pixels(64 * 32, 1000);
  pixels[64 * 21 + 37] = 1235;
  put("pixels.bin", {reinterpret_cast<const char*>(pixels.data()), pixels.size() * sizeof(int)});
  put("k.case.json", R"({"captured": true, "launch": {"kernel": "blend", "global": [64, 32],
      "local": [8, 8], "arguments": {"in": {"file": "pixels.bin"}, "width": 64, "level": 4242}}})");
  const std::string file = put("k.cl", R"(
    #define AT(p) p[get_global_id(1) * width + get_global_id(0)]
    kernel void clear(global int *out, int width) { AT(out) = 0; }
    kernel void blend(global int *out, global const int *in, int width, int level) {
      if (level < 0) return;
      AT(out) = rhadd(AT(in), level) * 3;
    })");
  const TestCase result = reduced(file, wrong_rhadd());
  EXPECT_EQ(result.source, "kernel void k(global int *a) { *a = rhadd(1, 0); }\n");
  EXPECT_EQ(result.launch, Launch{.global = {1}});
  EXPECT_TRUE(result.captured);
  EXPECT_EQ(fs::status(at("small.case.json")).permissions() & fs::perms::others_all,
            fs::perms::none);
}

// Both stores are wrong. The oracle reports `first`, whose statement the passes would remove first.
TEST_F(WrongResult, OneWrongValueIsNotTradedForAnother) {
  const std::string file = kernel(
      "kernel void k(global int *first, global int *second) {\n"
      "  *second = rhadd(1, 0);\n  *first = rhadd(1, 0);\n}\n",
      R"({"global": [1]})");
  EXPECT_EQ(reduced(file, wrong_rhadd(), {"--keep-names"}).source,
            "kernel void k(global int *first) { *first = rhadd(1, 0); }\n");
}

// The specification does not fix native_sqrt, so only `expect` can show its result to be wrong.
const std::string inexact_kernel =
    "kernel void k(global float *out) { out[1] = native_sqrt(2.0f); *out = native_sqrt(1.0f * "
    "rhadd(7, 0)); }\n";

TEST_F(WrongResult, TheExpectedValuesStayTrue) {
  const TestCase result =
      reduced(kernel(inexact_kernel,
                     R"({"global": [1], "arguments": {"out": {"expect": [2], "tolerance": 100}}})"),
              wrong_rhadd());
  EXPECT_THAT(result.source, HasSubstr("rhadd(7, 0)"));
  EXPECT_THAT(result.source, Not(HasSubstr("2.0f")));
}

TEST_F(WrongResult, NoCodeIsRemovedIfNoRunGivesTheExpectedValues) {
  const std::string no_witness = "#ifdef POCL_DEVICE_ADDRESS_BITS\n#error\n#endif\n";
  const TestCase result =
      reduced(kernel(no_witness + inexact_kernel,
                     R"({"global": [1], "arguments": {"out": {"expect": [5]}}})"),
              {"-t", driver_path("oclgrind")});
  EXPECT_THAT(result.source, HasSubstr("native_sqrt(2.0f)"));
  EXPECT_THAT(messages, HasSubstr("no code that runs is removed"));
}

TEST_F(WrongResult, TheFirstTargetThatFailsIsReducedAndTheOthersArePeers) {
  const std::string file =
      kernel("kernel void k(global int *a) { *a = rhadd(1, 0); }", R"({"global": [1]})");
  reduced(file, Words{"-t", driver_path("oclgrind")} + wrong_rhadd());
  EXPECT_THAT(messages, HasSubstr("reducing while field gives"));
}

}  // namespace
}  // namespace clstress::testing
