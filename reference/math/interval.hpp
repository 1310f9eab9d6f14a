// Sets of real numbers, and the image of such sets under a function.
#pragma once

#include <algorithm>
#include <cmath>

#include "reference/math/float_format.hpp"

namespace clstress::reference::math {

// As <, but -0 is below +0.
inline bool below(Real a, Real b) {
  return a < b || (a == b && std::signbit(a) && !std::signbit(b));
}

struct Interval {
  Real low = 0;
  Real high = 0;
  bool has_numbers = false;  // From `low` to `high`, which may be infinite.
  bool has_nan = false;
  bool unknown = false;  // Nothing can be said of it, nor of what is computed from it.

  static Interval anything() { return {.unknown = true}; }
  static Interval of(Real value) { return Interval().include(value); }
  static Interval between(Real a, Real b) { return of(a).include(b); }

  Interval& include(Real value) {
    if (std::isnan(value)) {
      has_nan = true;
      return *this;
    }
    if (!has_numbers || below(value, low)) low = value;
    if (!has_numbers || below(high, value)) high = value;
    has_numbers = true;
    return *this;
  }
  Interval& include(const Interval& other) {
    has_nan |= other.has_nan;
    unknown |= other.unknown;
    return other.has_numbers ? include(other.low).include(other.high) : *this;
  }
  Interval& include_zeros() { return include(-0.0).include(0.0); }

  // One number, or only NaN.
  bool is_point() const { return !unknown && (!has_numbers || (!has_nan && !below(low, high))); }
  Real point() const { return has_numbers ? low : NAN; }
  bool is_finite() const {
    return !unknown && !has_nan && std::isfinite(low) && std::isfinite(high);
  }
  bool contains(Real value) const { return has_numbers && low <= value && value <= high; }
  Real max_magnitude() const { return std::max(std::fabs(low), std::fabs(high)); }
  Real min_magnitude() const { return contains(0) ? 0 : std::min(std::fabs(low), std::fabs(high)); }
};

// What the function gives for any operands in the intervals. It is evaluated at their ends and at
// -1, -0, +0 and 1, so between those points it must be monotonic in each operand.
template <typename Function, typename... Intervals>
Interval image(const Function& function, const Interval& first, const Intervals&... rest) {
  if (first.unknown) return first;
  Interval result;
  const auto evaluate = [&](Real x) {
    if constexpr (sizeof...(rest) == 0) {
      result.include(function(x));
    } else {
      result.include(image([&](auto... others) { return function(x, others...); }, rest...));
    }
  };
  if (first.has_nan) evaluate(NAN);
  if (!first.has_numbers) return result;
  evaluate(first.low);
  if (!below(first.low, first.high)) return result;
  evaluate(first.high);
  for (const double inner : {-1.0, -0.0, 0.0, 1.0}) {
    if (below(first.low, inner) && below(inner, first.high)) evaluate(inner);
  }
  return result;
}

}  // namespace clstress::reference::math
