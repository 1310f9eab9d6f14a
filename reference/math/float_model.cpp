#include "reference/math/float_model.hpp"

#include <algorithm>

#include "core/words.hpp"

namespace clstress::reference {

FloatRules float_rules(const Dialect& dialect, const std::string& options) {
  const std::vector<std::string> words = split_words(options);
  const auto has = [&](std::string_view option) {
    return std::ranges::find(words, option) != words.end();
  };
  const bool relaxed = has("-cl-fast-relaxed-math") || has("-ffast-math");
  const bool unsafe = relaxed || has("-cl-unsafe-math-optimizations");
  const bool flush = unsafe || has("-cl-denorms-are-zero");
  const bool mad = has("-cl-mad-enable");
  return {.may_flush_half = flush || !dialect.half_denormals,
          .may_flush_float = flush || mad || !dialect.float_denormals,
          .may_flush_double = flush,
          .embedded_profile = dialect.embedded_profile,
          .correctly_rounded_divide_sqrt = has("-cl-fp32-correctly-rounded-divide-sqrt"),
          .no_signed_zeros = unsafe || has("-cl-no-signed-zeros"),
          .finite_only = unsafe || has("-cl-finite-math-only"),
          .mad_enabled = mad,
          .unsafe = unsafe};
}

namespace math {

// In the embedded profile half and float may round toward zero, lose the sign of a zero, and lack
// infinities and NaNs.
FloatModel::FloatModel(ScalarType type, const FloatRules& rules)
    : format_(type),
      may_flush_(type.bytes == 2   ? rules.may_flush_half
                 : type.bytes == 4 ? rules.may_flush_float
                                   : rules.may_flush_double),
      may_round_to_zero_(rules.embedded_profile && type.bytes < 8),
      ignores_zero_sign_(rules.no_signed_zeros || may_round_to_zero_),
      finite_only_(rules.finite_only || may_round_to_zero_),
      unsafe_(rules.unsafe) {}

Interval FloatModel::flushed(Interval exact) const {
  if (!exact.has_numbers) return exact;
  const bool has_denormals =
      exact.min_magnitude() < format_.min_normal() && exact.max_magnitude() > 0;
  if ((may_flush_ && has_denormals) || (ignores_zero_sign_ && exact.contains(0))) {
    exact.include_zeros();
  }
  return exact;
}

Interval FloatModel::values(const Scalar& value) const {
  using enum Scalar::Precision;
  if (value.precision == any) return Interval::anything();
  Interval all{.has_nan = value.may_be_nan || value.precision == nan};
  if (value.precision != nan) all.include(format_.decode(value.bits));
  if (value.precision == range) all.include(format_.decode(value.high));
  return finite_only_ && !all.is_finite() ? Interval::anything() : flushed(all);
}

Interval FloatModel::operand(const Scalar& value) const {
  const bool signals = value.is_exact() && format_.is_signalling_nan(value.bits);
  return signals ? Interval::anything() : values(value);
}

Interval FloatModel::unrounded_operand(const Scalar& value) const {
  Interval all = operand(value);
  if (value.unrounded == 0 || !all.has_numbers) return all;
  const auto moved = [&](Real end, int side) {
    if (std::isfinite(end)) return end + side * format_.ulp(end) / 2;
    const Real least_overflow = format_.max() + format_.ulp(format_.max()) / 2;
    return (end < 0) == (side < 0) ? end : std::copysign(least_overflow, end);
  };
  const Interval ends = all;
  if (value.unrounded != 1) all.include(moved(ends.low, -1));
  if (value.unrounded != -1) all.include(moved(ends.high, 1));
  return all;
}

Scalar FloatModel::rounded(const Interval& exact, Rounding rounding) const {
  if (exact.unknown || unsafe_) return Scalar::any();
  if (finite_only_ && (exact.has_nan || exact.max_magnitude() > format_.max())) {
    return Scalar::any();
  }
  if (!exact.has_numbers) return {.precision = Scalar::Precision::nan};

  const Interval ends = flushed(exact);
  const bool truncates = may_round_to_zero_ && rounding == Rounding::standard;
  const std::uint64_t low =
      format_.encode(ends.low, truncates && ends.low > 0 ? Rounding::toward_zero : rounding);
  const std::uint64_t high =
      format_.encode(ends.high, truncates && ends.high < 0 ? Rounding::toward_zero : rounding);
  if (ignores_zero_sign_ && (low == 0 || high == format_.sign_bit())) {
    return rounded(Interval(ends).include_zeros(), rounding);  // It has rounded to one zero.
  }
  if (low == high && !exact.has_nan) return {.bits = low};
  return {low, high, Scalar::Precision::range, exact.has_nan};
}

// Just inside the end of a range may lie a power of two, beyond which the ulp is twice as large.
Real FloatModel::ulp_at_end(const Interval& exact, Real end, double ulps) const {
  const Real reach = std::fabs(end) + 2 * ulps * format_.ulp(end);
  return format_.ulp(std::min(reach, exact.max_magnitude()));
}

Scalar FloatModel::within_ulps(const Interval& exact, double ulps) const {
  if (ulps == 0 || exact.unknown || !exact.has_numbers) return rounded(exact);
  const auto furthest = [&](Real end, int side) -> Real {
    if (std::isinf(end)) return end;
    const Real limit = end + side * (ulps + 0.01) * ulp_at_end(exact, end, ulps);
    // Infinity counts as the number that would follow the largest one.
    if (side * limit >= format_.max() + format_.ulp(format_.max())) return side * HUGE_VAL;
    return format_.decode(format_.encode(limit, side < 0 ? Rounding::up : Rounding::down));
  };
  Interval all = exact;
  all.include(furthest(exact.low, -1)).include(furthest(exact.high, 1));
  if (all.contains(0)) all.include_zeros();
  Scalar result = rounded(all);
  // The last step of the function may be a multiplication.
  if (result.precision == Scalar::Precision::range) result.unrounded = Scalar::either_side;
  return result;
}

Scalar FloatModel::within_error(const Interval& exact, Real error) const {
  if (!exact.is_finite()) return Scalar::any();
  return within_ulps(Interval::between(exact.low - error, exact.high + error), 1);
}

}  // namespace math
}  // namespace clstress::reference
