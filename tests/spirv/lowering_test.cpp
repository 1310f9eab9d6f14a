// The reference executor on modules.
#include <gmock/gmock.h>

#include "reference/execute.hpp"
#include "tests/spirv/modules.hpp"

namespace clstress::testing {
namespace {

using reference::Execution;

std::map<std::uint64_t, std::uint64_t> stored_bits(const Execution& execution) {
  std::map<std::uint64_t, std::uint64_t> stored;
  for (const reference::ExpectedValue& one : execution.values) {
    if (one.is_stored() && one.value.is_exact()) stored[one.offset] = one.value.bits;
  }
  return stored;
}

TEST(SpirvExecutor, AgreesWithTheSourceAtEachLevelOfOptimisation) {
  const TestCase source{.source = R"(
    typedef struct { char c; int a[3]; } S;
    constant short table[4] = {-3, 7, 11, -20000};
    __attribute__((noinline)) int pick(S s, int i) { s.a[0] += s.c; return s.a[i % 3]; }
    kernel void k(global int* out, int n) {
      const int id = get_local_id(0);
      global int* own = out + 1 + 12 * get_global_id(0);
      local int shared[4];
      int a = id, b = n;
      for (int i = 0; i < 3 * n; i++) {
        shared[id] = a;
        barrier(CLK_LOCAL_MEM_FENCE);
        const int next = shared[3 - id] + b;
        barrier(CLK_LOCAL_MEM_FENCE);
        a = b;
        b = next;
      }
      for (int i = 0; i < id; i++) a ^= i << 3;
      barrier(CLK_LOCAL_MEM_FENCE);
      own[0] = a - b;
      S s = {-2, {n, id, 9}};
      own[1] = pick(s, id) + s.a[0];
      own[2] = table[id] / 3 + table[id] % 5 + (table[id] >> 2) + ((uint)table[id] >> 2);
      own[3] = (uint)table[id] < 8 ? min(table[id], (short)9) : mul_hi((int)table[id], 1 << 30);
      switch (id) { case 0: own[4] = 5; case 2: own[5] = 6; break; default: own[4] = -n; }
      const int4 v = (int4)(id, -n, 3, 400) * 2;
      own[6] = as_int(convert_uchar4_sat(v.wzyx));
      own[7] = any(v > 5) + 2 * all(v != 0) + 4 * (own != 0);
      own[8] = convert_int_rtn(-2.5f * (id + 1)) + isnan((float)id) + (int)floor(id + 0.5f);
      vstore3(v.xyz < 3 ? v.zyx : ~v.xyz, 3, own);
      atomic_max(out, table[id]);
    })",
                        .launch = {.global = {4}, .local = {4}}};
  Parser parser(full_dialect());
  const std::vector<KernelSignature> kernels = parser.parse(source)->kernels;
  const Execution wanted = reference::execute(source, kernels, parser).at(0);
  ASSERT_EQ(wanted.obstacle, "");
  ASSERT_GT(stored_bits(wanted).size(), 40);
  for (const char* level : {"", "-O2"}) {
    const TestCase module{.source = compiled(source.source, level), .launch = source.launch};
    const Execution got = reference::execute(module, parser.parse(module)->kernels, parser).at(0);
    EXPECT_EQ(got.obstacle, "") << level;
    EXPECT_THAT(stored_bits(got), ::testing::IsSupersetOf(stored_bits(wanted))) << level;
    // OpenCL C leaves own[6] to the implementation, and SPIR-V does not.
    EXPECT_EQ(stored_bits(got)[4 * 7], 255 + (6 << 8)) << level;
  }
}

TEST(SpirvExecutor, FindsUndefinedBehaviourAndNamesWhatItLacks) {
  using enum Execution::Status;
  const std::tuple<const char*, const char*, Execution::Status, const char*> rows[]{
      {"%x = OpIAdd %int %most %n", "", defined, ""},
      {"%x = OpIAdd %int %most %n", "OpDecorate %x NoSignedWrap", undefined, "line 33: a signed"},
      {"%x = OpISub %int %zero %n", "OpDecorate %x NoUnsignedWrap", undefined, "overflow"},
      {"%x = OpIMul %int %most %forty", "OpDecorate %x NoUnsignedWrap", undefined, "overflow"},
      {"%x = OpShiftLeftLogical %int %most %n", "OpDecorate %x NoSignedWrap", undefined,
       "overflow"},
      {"%x = OpShiftLeftLogical %int %n %forty", "", undefined, "a shift"},
      {"%x = OpUDiv %int %n %zero", "", undefined, "division by zero"},
      {"%x = OpLoad %int %unset", "", undefined, "unset"},
      {"%x = OpUndef %int", "", undefined, "unset"},
      {"%x = OpLoad %int %out", "", undefined, "data race"},
      {"%x = OpLoad %int %at Aligned 16", "", undefined, "misaligned"},
      {"%p = OpInBoundsPtrAccessChain %global %out %most\n%x = OpLoad %int %p", "", undefined,
       "bounds"},
      {"%p = OpPtrAccessChain %global %out %most\n%x = OpCopyObject %int %n", "", defined, ""},
      {"%x = OpCopyObject %int %n", "OpDecorate %out FuncParamAttr NoWrite", undefined, "NoWrite"},
      {"%x = OpCopyObject %int %n", "OpDecorate %at Alignment 64", unknown, "decoration Alignment"},
      {"%x = OpSMod %int %n %one", "", unknown, "the instruction OpSMod"}};
  Parser parser(full_dialect());
  for (const auto& [body, decoration, status, why] : rows) {
    const TestCase test{.source = module_with(std::string(body) + "\nOpStore %at %x", decoration)};
    const auto program = parser.parse(test);
    ASSERT_EQ(program->kernels.size(), 1) << program->diagnosis.diagnostics.at(0).text;
    const Execution got = reference::execute(test, program->kernels, parser).at(0);
    EXPECT_EQ(got.status, status) << body;
    EXPECT_THAT(got.obstacle, ::testing::HasSubstr(why)) << body;
  }
}

}  // namespace
}  // namespace clstress::testing
