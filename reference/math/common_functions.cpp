// The common functions of floats. degrees and radians are among the approximate functions.
#include <algorithm>
#include <cmath>

#include "reference/math/functions.hpp"

namespace clstress::reference::math {
namespace {

template <Interval choose(const Interval&, const Interval&)>
Scalar finite_choice(const Lane& lane) {
  const Interval x = lane.operand(0);
  const Interval y = lane.operand(1);
  return x.is_finite() && y.is_finite() ? one_of_arguments(choose(x, y), lane) : Scalar::any();
}

Scalar clamp_float(const Lane& lane) {
  const Interval least = lane.operand(1);
  const Interval greatest = lane.operand(2);
  if ((orderings(least, greatest) & greater) != 0) return Scalar::any();
  return one_of_arguments(smaller(larger(lane.operand(0), least), greatest), lane);
}

Scalar sign_of(const Lane& lane) {
  const auto sign = [](Real x) -> Real { return x > 0 ? 1 : x < 0 ? -1 : x == 0 ? x : 0; };
  const Interval x = lane.operand(0);
  Interval all = image(sign, x);
  if (x.has_nan) all.include_zeros();
  return lane.model().rounded(all);
}

Scalar step_at_edge(const Lane& lane) {
  const auto step = [](Real edge, Real x) -> Real { return x < edge ? 0 : 1; };
  return lane.model().rounded(image(step, lane.operand(0), lane.operand(1)));
}

// The errors of mix and smoothstep are bounded only for float in the full profile.
bool has_error_bound(const Lane& lane) {
  return lane.type.bytes == 4 && !lane.rules.embedded_profile;
}

bool may_overflow(const Interval& x, const Interval& y, const FloatFormat& format) {
  return !x.is_finite() || !y.is_finite() ||
         x.max_magnitude() + y.max_magnitude() > format.max() / 4;
}

Scalar linear_blend(const Lane& lane) {
  const FloatModel model = lane.model();
  const Interval x = lane.operand(0);
  const Interval y = lane.operand(1);
  const Interval weight = lane.operand(2);
  if (!has_error_bound(lane) || may_overflow(x, y, model.format()) || !weight.is_finite() ||
      weight.low < 0 || weight.high > 1) {
    return Scalar::any();
  }
  // The bound of 1e-3 is absolute in the specification, and relative in the conformance suite.
  // Where large operands cancel, the specification's own formula rounds by more than either.
  const Real rounding = 2 * model.format().epsilon() * (x.max_magnitude() + y.max_magnitude());
  const auto blend = [](Real from, Real to, Real part) { return from + (to - from) * part; };
  const Interval exact = image(blend, x, y, weight);
  return model.within_error(exact, 1e-3 * std::max<Real>(exact.max_magnitude(), 1) + rounding);
}

Scalar smooth_step(const Lane& lane) {
  const FloatModel model = lane.model();
  const Interval first = lane.operand(0);
  const Interval last = lane.operand(1);
  if (!has_error_bound(lane) || may_overflow(first, last, model.format())) return Scalar::any();
  // A flushed denormal must be a negligible part of the distance between the edges.
  const Real least_distance = model.format().min_normal() / model.format().epsilon();
  if (last.low - first.high < least_distance) return Scalar::any();
  const auto hermite = [](Real from, Real to, Real x) {
    const Real t = std::clamp<Real>((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
  };
  return model.within_error(image(hermite, first, last, lane.operand(2)), 1e-5);
}

}  // namespace

FunctionTable common_functions() {
  return {
      {"clamp", lane_by_lane(clamp_float)},
      {"max", lane_by_lane(finite_choice<larger>)},
      {"min", lane_by_lane(finite_choice<smaller>)},
      {"mix", lane_by_lane(linear_blend)},
      {"sign", lane_by_lane(sign_of)},
      {"smoothstep", lane_by_lane(smooth_step)},
      {"step", lane_by_lane(step_at_edge)},
  };
}

}  // namespace clstress::reference::math
