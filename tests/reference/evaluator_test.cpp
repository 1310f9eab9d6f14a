// The evaluator must refuse every launch that has no single right result.
#include <gmock/gmock.h>

#include "language/parser.hpp"
#include "language/portability.hpp"
#include "oracles/results.hpp"

namespace clstress::oracles {
namespace {

using ::testing::HasSubstr;
using Status = Evaluation::Status;

class Evaluator : public ::testing::Test {
 protected:
  // Two groups of two work-items; `out` has four elements, and `n` is 1.
  Evaluation run(const std::string& body, const std::string& helpers = "") {
    const TestCase test{
        .source = helpers +
                  "kernel void k(global long* out, int n) { size_t id = get_global_id(0); " + body +
                  " }",
        .launch = {{4}, {2}, {{"out", {.bytes = 32}}}}};
    const auto program = parser_.parse(test);
    EXPECT_TRUE(program->diagnosis.conforms()) << body;
    return expectation_of(*program, program->kernels.at(0), test.launch).evaluation;
  }

  void expect_result(const std::string& body, std::int64_t first, const std::string& helpers = "") {
    const Evaluation evaluation = run(body, helpers);
    ASSERT_EQ(evaluation.obstacle, "") << body;
    EXPECT_EQ(static_cast<std::int64_t>(evaluation.scalars.at(0).bits), first) << body;
  }

  void expect_refusal(Status status, const std::string& body, const std::string& why,
                      const std::string& helpers = "") {
    const Evaluation evaluation = run(body, helpers);
    EXPECT_EQ(evaluation.status, status) << body;
    EXPECT_THAT(evaluation.obstacle, HasSubstr(why)) << body;
  }

  Parser parser_{full_dialect()};
};

TEST_F(Evaluator, FollowsTheRulesOfOpenClC) {
  expect_result("out[id] = 1 << (n + 32);", 2);
  expect_result("out[id] = -7 >> n;", -4);
  expect_result("out[id] = -7 / (n + 1) * 10 + -7 % (n + 1);", -31);
  expect_result("out[id] = -n < 1u;", 0);
  expect_result("uchar c = 200; c += 100 * n; out[id] = c;", 44);
  expect_result("out[id] = ((uchar2)(1, 2) << (uchar2)(9)).y;", 4);
  expect_result("out[id] = ((int2)(n) == 1).x;", -1);
  expect_result("out[id] = ((int2)(n, -n) ? (int2)(5) : (int2)(6)).x;", 6);
  expect_result("int4 v = (int4)(1, 2, 3, 4); v.odd = v.hi.yx; out[id] = v.y * 10 + v.w;", 43);
  expect_result("out[id] = mad_sat(ULONG_MAX, 2ul, 5ul) - mul_hi(ULONG_MAX, ULONG_MAX);", 1);
  expect_result("int a[3] = {4}; int* p = a + 1; *p = 7; out[id] = a[0] + p[0] + p[1];", 11);
  expect_result("int s = 0; goto in; for (; s < 9; s += 2) { s *= 2; in: ++s; } out[id] = s;", 9);
  expect_result(
      "int s = 0; switch (n) { default: s += 5; case 1: s += 1; case 2: s += 2; } out[id] = s;", 3);
  expect_result(
      "local int t[2]; t[id % 2] = id + 5; barrier(CLK_LOCAL_MEM_FENCE); out[id] = t[1 - id % 2];",
      6);
}

TEST_F(Evaluator, FindsUndefinedBehaviour) {
  const auto expect = [&](auto... words) { expect_refusal(Status::undefined, words...); };
  expect("out[id] = INT_MAX + n;", "signed overflow");
  expect("out[id] = ((char2)(127) + (char2)(n)).x;", "signed overflow");
  expect("ushort u = 65535; out[id] = u * u;", "signed overflow");
  expect("out[id] = INT_MIN / -n;", "signed overflow");
  expect("out[id] = 5 % (n - 1);", "division by zero");
  expect("int x; out[id] = x;", "before it is set");
  expect("int x = 1; for (int i = 0; i < 2; ++i) { int y; if (!i) y = 1; x = y; } out[id] = x;",
         "before it is set");
  expect("local int t; out[id] = t;", "before it is set");
  expect("out[id + 1] = 1;", "out of bounds");
  expect("struct { int a[2]; int b; } s = {{1, 2}, 3}; out[id] = s.a[n + 1];", "out of bounds");
  expect("int* p; { int x = 1; p = &x; } out[id] = *p;", "is gone");
  expect("out[id] = n + n++;", "order matters");
  expect("out[id] = next(&n) - next(&n);", "order matters", "int next(int* p) { return ++*p; }");
  expect("out[id] = f(n);", "returns no value", "int f(int x) { if (x > 1) return 1; }");
  expect("out[id] = ((int3)(n)).hi.y;", "fourth lane");
  expect("out[id] = clamp(n, 5, n);", "bounds reversed");
}

TEST_F(Evaluator, FindsRacesAndDivergentBarriers) {
  const auto expect = [&](auto... words) { expect_refusal(Status::undefined, words...); };
  expect("out[0] = n;", "race");
  expect("out[id] = 1; barrier(CLK_GLOBAL_MEM_FENCE); n = out[3 - id];", "race");
  expect("out[id] = 1; barrier(CLK_LOCAL_MEM_FENCE); n = out[id ^ 1];", "race");
  expect("n = out[id ^ 1]; out[id] = 1;", "race");
  expect("if (id % 2) barrier(CLK_LOCAL_MEM_FENCE);", "only some");
  expect("for (int i = 0; i < 2; ++i) if (i == id % 2) barrier(CLK_LOCAL_MEM_FENCE);", "only some");
}

TEST_F(Evaluator, GivesNoAnswerWhereTheSpecificationLeavesAChoice) {
  const auto expect = [&](auto... words) { expect_refusal(Status::unknown, words...); };
  expect("out[id] = n * 0.1f;", "not an integer");
  expect("out[id] = (char)(n + 200);", "cannot hold");
  expect("out[id] = as_short2(n).x;", "not evaluated");
  expect("out[id] = *(short*)&n;", "another type");
  expect("union { int i; short s; } u; u.i = n; out[id] = u.s;", "union");
  expect("while (n) {}", "too many steps");
}

TEST(Portability, RefusesWhatAVendorMayReadDifferently) {
  const auto portable = [](const std::string& source, const std::string& options = "") {
    return is_portable({.source = source, .options = options}, Dialect{});
  };
  EXPECT_TRUE(
      portable("// é __foo\r\n#ifndef N\r\n#define N \\\r\n 4\r\n#endif\r\n__kernel void k() {}",
               "-cl-std=CL1.2 -D M=2"));
  EXPECT_TRUE(portable("#define TEXT(x) #x\nint __attribute__((aligned(N))) x;"));
  for (const char* source :
       {"#ifdef __NVPTX__\n#endif", "#if defined(cl_khr_fp64)\n#endif",
        "#if 1 && \\\n POCL\n#endif", "#include \"a.h\"", "int \xC2\xA0x;",
        "int x = __OPENCL_VERSION__;", "#pragma OPENCL EXTENSION cl_amd_printf : enable",
        "int f(void) __attribute__((const));"}) {
    EXPECT_FALSE(portable(source)) << source;
  }
  for (const char* options : {"-cl-std=CL2.0", "-Werror", "-cl-nv-verbose", "-g", "-D"})
    EXPECT_FALSE(portable("", options)) << options;
}

}  // namespace
}  // namespace clstress::oracles
