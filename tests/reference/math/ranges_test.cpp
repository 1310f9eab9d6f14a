// A result for ranges of operands must allow all that the result for any members of them allows.
// If it did not, a correct driver would be reported.
#include <algorithm>

#include "core/random.hpp"
#include "core/text.hpp"
#include "tests/reference/math/scalars.hpp"

namespace clstress::reference {
namespace {

struct RangeAndMember {
  Scalar range;
  Scalar member;
};

RangeAndMember random_range(ScalarType type, Random& random) {
  const math::FloatFormat format(type);
  const auto bits_of = [&](std::int64_t rank) {
    return rank < 0 ? format.sign_bit() | (-1 - rank) : static_cast<std::uint64_t>(rank);
  };
  const double magnitude = random.pick({0.0, format.min_normal(), 0.5, 1.0, 1.46, M_PI / 2, 2.0,
                                        3.0, M_PI, 20 * random.fraction(), format.max(), HUGE_VAL});
  const std::int64_t centre = format.rank(format.encode(random.pick({-1, 1}) * magnitude));
  const std::int64_t top = format.rank(format.encode(HUGE_VAL));
  const std::uint64_t reach = random.pick<std::uint64_t>({1, 4, 50, format.sign_bit() >> 12});
  std::array<std::int64_t, 3> ranks{};
  for (std::int64_t& rank : ranks) {
    const auto step = static_cast<std::int64_t>(random.below(reach));
    rank = std::clamp<math::Integer>(math::Integer{centre} + random.pick({-step, step}), -1 - top,
                                     top);
  }
  std::ranges::sort(ranks);
  return {either({.bits = bits_of(ranks[0])}, {.bits = bits_of(ranks[2])}, type),
          {.bits = bits_of(ranks[1])}};
}

bool includes(const Scalar& wide, const Scalar& narrow, ScalarType type) {
  using enum Scalar::Precision;
  if (wide.precision == any || narrow.precision == any) return wide.precision == any;
  const bool has_nan = narrow.precision == nan || narrow.may_be_nan;
  if (has_nan && !allows(wide, type, number(type, NAN).bits)) return false;
  return narrow.precision == nan || (allows(wide, type, narrow.bits) &&
                                     (narrow.is_exact() || allows(wide, type, narrow.high)));
}

void expect_inclusion(std::string_view name, const MathFunction& function, int arity, int lanes) {
  const bool only_float = name.starts_with("half_") || name.starts_with("fast_");
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const ScalarType type = only_float ? f32 : random.pick({f16, f32, f64});
    const FloatRules rules = random.chance(0.5) ? with_denormals : FloatRules{};
    std::vector<Operand> ranges(arity, {.type = type});
    std::vector<Operand> members = ranges;
    std::string operands;
    for (int index = 0; index < arity * lanes; ++index) {
      const auto [range, member] = random_range(type, random);
      ranges[index / lanes].lanes.push_back(range);
      members[index / lanes].lanes.push_back(member);
      operands += fmt::format(" {} in {}", text_of(member, type), text_of(range, type));
    }
    const std::vector<Operand> wide = function(ranges, rules);
    const std::vector<Operand> narrow = function(members, rules);
    for (std::size_t index = 0; index < wide.size(); ++index) {
      const ScalarType result = wide[index].type;
      for (std::size_t lane = 0; lane < wide[index].lanes.size(); ++lane) {
        const Scalar& all = wide[index].lanes[lane];
        const Scalar& some = narrow[index].lanes[lane];
        ASSERT_TRUE(includes(all, some, result))
            << name << operands << ": " << text_of(some, result) << " is not in "
            << text_of(all, result);
      }
    }
  }
}

void expect_inclusion(std::string_view names, int arity, int lanes = 1) {
  for (const std::string_view name : split(names, ' ')) {
    expect_inclusion(name, find_math_function(name), arity, lanes);
  }
}

TEST(Ranges, OfFunctionsIncludeTheResultsOfTheirMembers) {
  expect_inclusion(
      "acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil convert_half "
      "convert_int_rte "
      "convert_uchar_sat cos cosh cospi degrees erf erfc exp exp10 exp2 expm1 fabs floor fract "
      "frexp "
      "half_recip ilogb isfinite isnormal log log1p logb modf rint round rsqrt sign signbit sin "
      "sinh sinpi sqrt tan tanh tanpi tgamma trunc",
      1);
  expect_inclusion(
      "atan2 atan2pi copysign fdim fmax fmin fmod half_divide hypot isequal isless max maxmag "
      "minmag nextafter pow powr remquo step",
      2);
  expect_inclusion("clamp fma mad mix smoothstep", 3);
  expect_inclusion("fast_length fast_normalize length normalize", 1, 2);
  expect_inclusion("cross distance dot", 2, 3);
}

TEST(Ranges, OfOperatorsIncludeTheResultsOfTheirMembers) {
  using enum FloatOperator;
  for (const FloatOperator operation : {add, subtract, multiply, divide}) {
    const auto function = [=](std::span<const Operand> in, const FloatRules& rules) {
      const ScalarType type = in[0].type;
      return std::vector<Operand>{
          {type, {compute(operation, in[0].lanes[0], in[1].lanes[0], type, rules)}}};
    };
    expect_inclusion(fmt::format("operator {}", static_cast<int>(operation)), function, 2, 1);
  }
}

}  // namespace
}  // namespace clstress::reference
