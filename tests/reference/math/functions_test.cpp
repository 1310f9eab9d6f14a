#include <cfloat>

#include "tests/reference/math/scalars.hpp"

namespace clstress::reference {
namespace {

constexpr double inf = INFINITY;

struct SpecialCase {
  const char* name;
  std::initializer_list<math::Real> arguments;
  const char* result;
};

TEST(MathFunctions, GiveThePrescribedResultsExactly) {
  for (const SpecialCase& row : std::initializer_list<SpecialCase>{
           {"acos", {2}, "nan"},
           {"acospi", {1}, "0"},
           {"atan2pi", {-0.0, -0.0}, "-1"},
           {"atan2pi", {inf, -inf}, "0.75"},
           {"atanh", {-1}, "-inf"},
           {"atanpi", {-inf}, "-0.5"},
           {"ceil", {-0.5}, "-0"},
           {"cos", {-0.0}, "1"},
           {"cospi", {1.5}, "0"},
           {"erfc", {-inf}, "2"},
           {"exp10", {-inf}, "0"},
           {"fdim", {1, NAN}, "nan"},
           {"fmax", {NAN, 2}, "2"},
           {"fmod", {-4, 2}, "-0"},
           {"fract", {-inf}, "-0 -inf"},
           {"fract", {NAN}, "nan nan"},
           {"frexp", {-inf}, "-inf 0"},
           {"frexp", {12}, "0.75 4"},
           {"hypot", {inf, NAN}, "inf"},
           {"ilogb", {inf}, "2147483647"},
           {"log", {-0.0}, "-inf"},
           {"maxmag", {-3, 2}, "-3"},
           {"modf", {-inf}, "-0 -inf"},
           {"pow", {-1, inf}, "1"},
           {"pow", {NAN, 0}, "1"},
           {"pow", {-0.0, -3}, "-inf"},
           {"powr", {1, inf}, "nan"},
           {"powr", {0, 0}, "nan"},
           {"remquo", {7, -2}, "-1 -4"},
           {"rint", {-0.5}, "-0"},
           {"round", {2.5}, "3"},
           {"sign", {-0.0}, "-0"},
           {"sincos", {-0.0}, "-0 1"},
           {"sinpi", {-3}, "-0"},
           {"sqrt", {-0.0}, "-0"},
           {"tanpi", {3}, "-0"},
           {"tanpi", {1.5}, "-inf"},
           {"tgamma", {-2}, "nan"},
       }) {
    for (const ScalarType type : {f16, f32, f64}) {
      EXPECT_EQ(call(row.name, type, row.arguments), row.result) << row.name << +type.bytes;
    }
  }
  EXPECT_EQ(call("pown", {operand(f32, {NAN, -0.0}), operand(i32, {0, -3})}), "1 -inf");
  EXPECT_EQ(call("rootn", {operand(f32, {2, -8, -0.0}), operand(i32, {0, 2, 3})}), "nan nan -0");
  EXPECT_EQ(call("ldexp", {operand(f64, {3, 1}), operand(i32, {2, INT32_MAX})}), "12 inf");
  EXPECT_EQ(call("fract", f16, {-0x1p-20}), "0.99951171875 -1");
  EXPECT_EQ(call("nextafter", f16, {-0.0, 1}), fmt::to_string(0x1p-24));
}

TEST(MathFunctions, AllowTheErrorInTheirTables) {
  const auto reach = [](const char* name, ScalarType type, double x, double exact,
                        const FloatRules& rules = with_denormals) {
    const Scalar result = find_math_function(name)({{operand(type, {x})}}, rules)[0].lanes[0];
    if (result.is_exact()) return result.bits - number(type, exact).bits;
    EXPECT_EQ(result.high + result.bits, 2 * number(type, exact).bits) << name;
    return result.high - number(type, exact).bits;
  };
  EXPECT_EQ(reach("log2", f16, 8, 3), 2);
  EXPECT_EQ(reach("log2", f32, 8, 3), 3);
  EXPECT_EQ(reach("log2", f64, 8, 3), 3);
  EXPECT_EQ(reach("log2", f32, 8, 3, {.embedded_profile = true}), 4);
  EXPECT_EQ(reach("half_log2", f32, 8, 3), 8192);
  EXPECT_EQ(reach("tgamma", f64, 5, 24), 16);
  EXPECT_EQ(reach("sqrt", f32, 9, 3), 3);
  EXPECT_EQ(reach("sqrt", f32, 9, 3, {.correctly_rounded_divide_sqrt = true}), 0);
  EXPECT_EQ(reach("sqrt", f64, 9, 3), 0);
  // Overflow is allowed within the error.
  EXPECT_THAT(call("hypot", f32, {FLT_MAX, 1}), testing::EndsWith("inf]"));
}

TEST(MathFunctions, AllowAnyValueWhereNoneIsRequired) {
  EXPECT_EQ(call("native_sin", f32, {0}), "any");
  EXPECT_EQ(call("lgamma_r", f32, {3}), "any any");
  EXPECT_EQ(call("half_sin", f32, {1e6}), "any");
  EXPECT_EQ(call("mad", f64, {1, 2, 3}), "any");
  EXPECT_EQ(call("ilogb", f32, {0}), "any");
  EXPECT_EQ(call("max", f32, {inf, 1}), "any");
  EXPECT_EQ(call("clamp", f32, {0, 2, 1}), "any");
  EXPECT_EQ(call("mix", f32, {0, 1, 2}), "any");
  EXPECT_EQ(call("smoothstep", f32, {1, 1, 2}), "any");
  EXPECT_EQ(call("remquo", f32, {1000, 1}), "0 any");
  EXPECT_EQ(call("fmin", f32, {-0.0, 0}), "[-0, 0]");
}

TEST(MathFunctions, MayReturnADenormalThatWasComparedAsZero) {
  EXPECT_EQ(call("fmax", f16, {-0x1p-20, 0}), "0");
  EXPECT_EQ(call("fmax", f16, {-0x1p-20, 0}, {}), fmt::format("[{}, 0]", -0x1p-20));
  EXPECT_EQ(call("fmax", f16, {-0x1p-20, 1}, {}), "1");
  EXPECT_EQ(call("copysign", f16, {0, -1}, {}), "-0");
}

TEST(GeometricFunctions, NeitherOverflowNorUnderflow) {
  for (const double scale : {0x1p-120, 1.0, 0x1p120}) {
    const Scalar length =
        find_math_function("length")({{operand(f32, {3 * scale, 4 * scale})}}, {})[0].lanes[0];
    EXPECT_EQ(length.bits, number(f32, 5 * scale).bits - 3);
    EXPECT_EQ(length.high, number(f32, 5 * scale).bits + 3);
  }
  EXPECT_EQ(call("normalize", {operand(f32, {-0.0, 0})}), "-0 0");
  EXPECT_EQ(call("normalize", {operand(f32, {1, NAN})}), "nan nan");
  EXPECT_EQ(call("fast_length", {operand(f32, {1e30, 1})}), "any");
  const Scalar dot =
      find_math_function("dot")({{operand(f32, {1, 2}), operand(f32, {3, 4})}}, {})[0].lanes[0];
  EXPECT_TRUE(allows(dot, f32, number(f32, 11.000005).bits));
  EXPECT_FALSE(allows(dot, f32, number(f32, 11.00001).bits));
}

TEST(IntegerFunctions, DoNotOverflowOnTheWay) {
  EXPECT_EQ(call("abs", i8, {-128}), "128");
  EXPECT_EQ(call("abs_diff", i32, {INT32_MIN, INT32_MAX}), "4294967295");
  EXPECT_EQ(call("add_sat", i8, {100, 100}), "127");
  EXPECT_EQ(call("sub_sat", u64, {1, 2}), "0");
  EXPECT_EQ(call("hadd", i8, {-128, -127}), "-128");
  EXPECT_EQ(call("rhadd", u64, {UINT64_MAX, UINT64_MAX - 1}), "18446744073709551615");
  EXPECT_EQ(call("mul_hi", i64, {-1, 1}), "-1");
  EXPECT_EQ(call("mul_hi", u64, {UINT64_MAX, UINT64_MAX}), "18446744073709551614");
  EXPECT_EQ(call("mad_sat", u64, {UINT64_MAX, UINT64_MAX, 1}), "18446744073709551615");
  EXPECT_EQ(call("mad_sat", i64, {INT64_MIN, 2, INT64_MAX}), "-9223372036854775808");
  EXPECT_EQ(call("mul24", i32, {-0x800000, 2}), "-16777216");
  EXPECT_EQ(call("mul24", i32, {0x800000, 2}), "any");
  EXPECT_EQ(call("mul24", i32, {0x400000, 0x400000}), "any");
  EXPECT_EQ(call("mad_hi", i32, {-1, 2, 5}), "4");
  EXPECT_EQ(call("mad_hi", i32, {0x10000, 0x10000, 0x7fffffff}), "any");
  EXPECT_EQ(call("clz", i8, {0}), "8");
  EXPECT_EQ(call("ctz", i32, {0}), "32");
  EXPECT_EQ(call("rotate", i8, {3, -1}), "-127");
  EXPECT_EQ(call("upsample", {operand(i8, {-1}), operand(u8, {2})}), "-254");
  EXPECT_EQ(call("max", {operand(i32, {-5, 5}), operand(i32, {0})}), "0 5");
  EXPECT_EQ(call("bit_reverse", u8, {3}), "192");
  EXPECT_EQ(call("bitfield_extract_signed", u32, {0xf0, 4, 4}), "-1");
  EXPECT_EQ(call("bitfield_insert", u32, {0xff, 0, 2, 4}), "195");
  EXPECT_EQ(call("dot_4x8packed_su_int", u32, {0xff02, 0xff03}), "-249");
}

TEST(RelationalFunctions, TreatVectorsUnlikeScalars) {
  EXPECT_EQ(call("isnotequal", f64, {NAN, NAN}), "1");
  EXPECT_EQ(call("isless", {operand(f64, {1, NAN}), operand(f64, {2, 2})}), "-1 0");
  EXPECT_EQ(call("isnormal", {operand(f32, {FLT_MIN, FLT_TRUE_MIN, inf})}), "-1 0 0");
  EXPECT_EQ(call("signbit", f16, {-0.0}), "1");
  EXPECT_EQ(call("select", i32, {7, 8, 1}), "8");
  EXPECT_EQ(call("select", {operand(i32, {7, 7}), operand(i32, {8, 8}), operand(i32, {1, -1})}),
            "7 8");
  EXPECT_EQ(call("any", {operand(i8, {1, -1})}), "1");
  EXPECT_EQ(call("all", {operand(i8, {1, -1})}), "0");
  EXPECT_EQ(call("shuffle2", {operand(i32, {1, 2}), operand(i32, {3, 4}), operand(u32, {7, 4})}),
            "4 1");
}

}  // namespace
}  // namespace clstress::reference
