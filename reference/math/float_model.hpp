// How a device may read the operands of one floating-point type, and round its results.
#pragma once

#include "reference/math/float_format.hpp"
#include "reference/math/interval.hpp"
#include "reference/math/math.hpp"

namespace clstress::reference::math {

class FloatModel {
 public:
  FloatModel(ScalarType type, const FloatRules& rules);

  const FloatFormat& format() const { return format_; }
  bool may_flush() const { return may_flush_; }

  // What an operation may take the value for: a denormal may be a zero of either sign.
  Interval values(const Scalar& value) const;
  // The same for an operation that computes a float, which need not support signalling NaNs.
  Interval operand(const Scalar& value) const;
  // Also what the operand was before it was rounded.
  Interval unrounded_operand(const Scalar& value) const;
  // Adds the zeros that the values may be taken for.
  Interval flushed(Interval exact) const;

  Scalar rounded(const Interval& exact, Rounding rounding = Rounding::standard) const;
  // `exact` may itself be wrong by a hundredth of an ulp, unless `ulps` is 0: correctly rounded.
  Scalar within_ulps(const Interval& exact, double ulps) const;
  // Any result that differs from a finite `exact` by at most `error`.
  Scalar within_error(const Interval& exact, Real error) const;

 private:
  Real ulp_at_end(const Interval& exact, Real end, double ulps) const;

  FloatFormat format_;
  bool may_flush_;
  bool may_round_to_zero_;
  bool ignores_zero_sign_;
  bool finite_only_;
  bool unsafe_;
};

// Notes that a result may be a copy of this operand, and so be fused with a later sum as it may.
inline Scalar may_copy(Scalar result, const Scalar& operand) {
  const bool is_number = result.is_exact() || result.precision == Scalar::Precision::range;
  if (is_number && operand.unrounded != 0) result.unrounded = Scalar::either_side;
  return result;
}

}  // namespace clstress::reference::math
