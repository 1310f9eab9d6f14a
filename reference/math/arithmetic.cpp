// The floating-point operators and comparisons.
#include <bit>
#include <cmath>
#include <optional>

#include "language/builtin_properties.hpp"
#include "reference/math/float_model.hpp"
#include "reference/math/functions.hpp"
#include "reference/math/math.hpp"
#include "reference/math/round_to_odd.hpp"

namespace clstress::reference {
namespace {

using math::FloatModel;
using math::Interval;
using math::Real;

constexpr UlpLimits division_ulps{2.5, 0, 1, 3, 1};

std::int8_t side_of(Real error) {
  return static_cast<std::int8_t>(error > 0 ? 1 : error < 0 ? -1 : 0);
}

bool is_sum(FloatOperator operation) {
  return operation == FloatOperator::add || operation == FloatOperator::subtract;
}

// The usual case of + - *, by the host's own arithmetic: no value is near the format's limits.
template <typename Float, typename Bits>
std::optional<Scalar> compute_on_host(FloatOperator operation, const Scalar& a, const Scalar& b) {
  const auto x = std::bit_cast<Float>(static_cast<Bits>(a.bits));
  const auto y = std::bit_cast<Float>(static_cast<Bits>(b.bits));
  const auto is_ordinary = [](Float value) {
    using Limits = std::numeric_limits<Float>;
    constexpr Float least = Limits::min() / Limits::epsilon() * 4;  // Its error is representable.
    return value == 0 || (std::fabs(value) >= least && std::fabs(value) <= Limits::max());
  };
  if (!is_ordinary(x) || !is_ordinary(y)) return {};
  const bool has_unrounded = a.unrounded != 0 || b.unrounded != 0;

  if (is_sum(operation)) {
    const Float sum = operation == FloatOperator::add ? x + y : x - y;
    if (!is_ordinary(sum)) return {};
    const Scalar result{.bits = std::bit_cast<Bits>(sum)};
    if (!has_unrounded) return result;
    if (x == 0 && a.unrounded == 0 && y != 0) return math::may_copy(result, b);
    if (y == 0 && b.unrounded == 0 && x != 0) return math::may_copy(result, a);
    return {};
  }
  const Float product = x * y;
  if (!is_ordinary(product) || (product == 0 && x != 0 && y != 0)) return {};
  if (has_unrounded && (std::fabs(x) == 1 || std::fabs(y) == 1)) return {};
  return Scalar{.bits = std::bit_cast<Bits>(product),
                .unrounded = side_of(std::fma(x, y, -product))};
}

Interval exact_result(FloatOperator operation, const Interval& x, const Interval& y) {
  switch (operation) {
    case FloatOperator::add: return image(math::odd_sum, x, y);
    case FloatOperator::subtract: return image(math::odd_difference, x, y);
    case FloatOperator::multiply: return image(math::odd_product, x, y);
    default: return image(math::odd_quotient, x, y);
  }
}

// Whether a compiler may drop the operation when this is one operand, and keep the other.
bool may_be_identity(FloatOperator operation, const Interval& operand) {
  return is_sum(operation) ? operand.contains(0) : operand.contains(1) || operand.contains(-1);
}

Scalar with_unrounded_side(Scalar result, const Interval& exact, const math::FloatFormat& format) {
  if (result.is_exact() && exact.is_point()) {
    const double rounded = format.decode(result.bits);
    result.unrounded = side_of(exact.low == rounded ? 0 : exact.low - rounded);
  } else if (result.is_exact() || result.precision == Scalar::Precision::range) {
    if (exact.max_magnitude() > 0) result.unrounded = Scalar::either_side;
  }
  return result;
}

}  // namespace

Scalar compute(FloatOperator operation, const Scalar& a, const Scalar& b, ScalarType type,
               const FloatRules& rules) {
  const bool is_division = operation == FloatOperator::divide;
  const bool is_half = type.bytes == 2;
  if (rules.mad_enabled && is_sum(operation) && !math::is_mad_bounded(type, rules)) {
    return Scalar::any();
  }
  if (a.is_exact() && b.is_exact() && !is_division && !is_half && !rules.unsafe &&
      !rules.no_signed_zeros && !rules.embedded_profile) {
    const auto result = type.bytes == 4 ? compute_on_host<float, std::uint32_t>(operation, a, b)
                                        : compute_on_host<double, std::uint64_t>(operation, a, b);
    if (result) return *result;
  }

  // A sum may be fused with a product, and an expression of halves may be computed in float.
  const FloatModel model(type, rules);
  const bool may_skip_rounding = is_sum(operation) || is_half;
  const Interval x = may_skip_rounding ? model.unrounded_operand(a) : model.operand(a);
  const Interval y = may_skip_rounding ? model.unrounded_operand(b) : model.operand(b);
  const Interval exact = exact_result(operation, x, y);

  const bool is_approximate =
      is_division && (type.bytes != 4 || !rules.correctly_rounded_divide_sqrt);
  const double ulps = is_approximate ? division_ulps.limit(type.bytes, rules.embedded_profile) : 0;
  Scalar result = model.within_ulps(exact, ulps);
  if (ulps > 0 && !is_half) return result;

  // x + x and x / 2 may become products, which are inexact only outside the normal numbers.
  const math::FloatFormat& format = model.format();
  const bool leaves_normals = exact.max_magnitude() > format.max() ||
                              (is_division && exact.min_magnitude() < format.min_normal());
  if (operation == FloatOperator::multiply || is_half || leaves_normals) {
    result = with_unrounded_side(result, exact, format);
  }
  if (may_be_identity(operation, y)) result = math::may_copy(result, a);
  if (may_be_identity(operation, x)) result = math::may_copy(result, b);
  return result;
}

Scalar negate(const Scalar& a, ScalarType type, const FloatRules& rules) {
  const FloatModel model(type, rules);
  const Scalar result = model.rounded(image([](Real x) { return -x; }, model.operand(a)));
  if (!result.is_exact() || a.unrounded == Scalar::either_side) return math::may_copy(result, a);
  return {.bits = result.bits, .unrounded = static_cast<std::int8_t>(-a.unrounded)};
}

Scalar math::fused_multiply_add(const Scalar& a, const Scalar& b, const Scalar& c, ScalarType type,
                                const FloatRules& rules) {
  const FloatModel model(type, rules);
  const auto fused = [&](Real x, Real y, Real z) -> Real {
    if (type.bytes < 8) return odd_sum(x * y, z);  // The product is exact.
    const double nearest =
        std::fma(static_cast<double>(x), static_cast<double>(y), static_cast<double>(z));
    if (std::fabs(nearest) > model.format().min_normal()) return nearest;
    // Whether it may be flushed depends on the result before rounding.
    const Real tiny = std::fma(x, y, z);
    return static_cast<double>(tiny) == nearest ? tiny : nearest;
  };
  return model.rounded(image(fused, model.operand(a), model.operand(b), model.operand(c)));
}

Scalar multiply_add(const Scalar& a, const Scalar& b, const Scalar& c, ScalarType type,
                    const FloatRules& rules) {
  Scalar product = compute(FloatOperator::multiply, a, b, type, rules);
  const bool knows_product = product.is_exact() && a.is_exact() && b.is_exact() && type.bytes > 2 &&
                             a.unrounded == 0 && b.unrounded == 0;
  if (product.unrounded == 0 || !knows_product || FloatModel(type, rules).values(c).contains(0)) {
    return compute(FloatOperator::add, product, c, type, rules);
  }
  // With the factors at hand, the fused result need not be bounded by the product's rounding.
  product.unrounded = 0;
  return either(compute(FloatOperator::add, product, c, type, rules),
                math::fused_multiply_add(a, b, c, type, rules), type);
}

unsigned math::orderings(const Interval& x, const Interval& y) {
  if (x.unknown || y.unknown) return equal | greater | less | unordered;
  unsigned ways = x.has_nan || y.has_nan ? unordered : 0;
  if (!x.has_numbers || !y.has_numbers) return ways;
  if (x.low < y.high) ways |= less;
  if (x.high > y.low) ways |= greater;
  if (x.low <= y.high && y.low <= x.high) ways |= equal;
  return ways;
}

unsigned orderings(const Scalar& a, const Scalar& b, ScalarType type, const FloatRules& rules) {
  const FloatModel model(type, rules);
  const auto compared = [&](const Scalar& value) {
    const bool may_be_float = type.bytes == 2 && value.unrounded != 0;
    return may_be_float ? model.unrounded_operand(value) : model.values(value);
  };
  return math::orderings(compared(a), compared(b));
}

}  // namespace clstress::reference
