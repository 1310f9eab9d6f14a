// The geometric functions of floats. In the embedded profile their accuracy is not bounded.
#include <algorithm>
#include <cmath>

#include "reference/math/functions.hpp"
#include "reference/math/round_to_odd.hpp"

namespace clstress::reference::math {
namespace {

using Vector = std::vector<Interval>;

struct GeometricCall {
  FloatModel model;
  Vector p;
  Vector q;  // Zeros if there is no second argument.
};

// An error in ulps of `fixed + per_lane * lanes`.
struct LinearUlps {
  double fixed;
  double per_lane;
};

struct GeometricUlps {
  LinearUlps of_half;
  LinearUlps of_float;
  LinearUlps of_double;
  bool is_fast = false;  // The squares may overflow, or be flushed.

  double limit(const GeometricCall& call) const {
    const unsigned bytes = call.model.format().bytes();
    const LinearUlps ulps = bytes == 2 ? of_half : bytes == 4 ? of_float : of_double;
    return ulps.fixed + ulps.per_lane * static_cast<double>(call.p.size());
  }
};

// The conformance suite allows doubles more than the specification's table does.
constexpr GeometricUlps length_ulps{{0.25, 0.5}, {2.75, 0.5}, {5.5, 1}};
constexpr GeometricUlps distance_ulps{{0, 2}, {2.5, 2}, {5, 4}};
constexpr GeometricUlps normalize_ulps{{1, 1}, {2, 1}, {4, 2}};
constexpr GeometricUlps fast_ulps{{8192, 2}, {8192, 2}, {8192, 2}, true};

bool all_finite(const Vector& vector) { return std::ranges::all_of(vector, &Interval::is_finite); }

// The specification bounds the error by the largest component of the operands, with
// float's epsilon for double too.
Scalar sum_of_products(const GeometricCall& call, const Vector& terms) {
  if (!all_finite(call.p) || !all_finite(call.q)) return Scalar::any();
  const FloatFormat& format = call.model.format();
  Real largest = 0;
  for (std::size_t lane = 0; lane < call.p.size(); ++lane) {
    largest = std::max({largest, call.p[lane].max_magnitude(), call.q[lane].max_magnitude()});
  }
  Interval sum = Interval::of(0);
  Real total_magnitude = 0;
  for (const Interval& term : terms) {
    sum = image(odd_sum, sum, term);
    total_magnitude += term.max_magnitude();
  }
  if (total_magnitude > format.max() / 2) return Scalar::any();  // A partial sum may overflow.
  const auto operations = static_cast<Real>(2 * terms.size() - 1);
  const Real underflow = call.model.may_flush() ? format.min_normal() : format.ulp(0);
  const Real epsilon = std::max(format.epsilon(), 0x1p-23);
  return call.model.within_error(sum, operations * (largest * largest * epsilon + underflow));
}

std::vector<Scalar> dot_product(const GeometricCall& call) {
  Vector terms;
  for (std::size_t lane = 0; lane < call.p.size(); ++lane) {
    terms.push_back(image(odd_product, call.p[lane], call.q[lane]));
  }
  return {sum_of_products(call, terms)};
}

std::vector<Scalar> cross_product(const GeometricCall& call) {
  std::vector<Scalar> lanes(call.p.size(), call.model.rounded(Interval().include_zeros()));
  const auto negated_product = [](Real x, Real y) { return odd_product(-x, y); };
  for (std::size_t lane = 0; lane < 3; ++lane) {
    const std::size_t i = (lane + 1) % 3;
    const std::size_t j = (lane + 2) % 3;
    lanes[lane] = sum_of_products(call, {image(odd_product, call.p[i], call.q[j]),
                                         image(negated_product, call.p[j], call.q[i])});
  }
  return lanes;
}

Interval sum_of_squares(const Vector& vector) {
  Interval sum = Interval::of(0);
  for (const Interval& lane : vector) {
    sum = image([](Real total, Real x) { return total + x * x; }, sum, lane);
  }
  return sum;
}

// Lets the lanes with denormal squares be zero. False if the result is then undefined.
bool prepare_fast(Vector& vector, const FloatFormat& format) {
  for (Interval& lane : vector) {
    if (lane.min_magnitude() * lane.min_magnitude() < format.min_normal()) lane.include_zeros();
  }
  const Interval squares = sum_of_squares(vector);
  return squares.is_finite() && squares.high < format.max() / 2 &&
         squares.low > 2 * format.min_normal();
}

template <const GeometricUlps& ulps>
std::vector<Scalar> distance_between(const GeometricCall& call) {
  Vector difference;
  for (std::size_t lane = 0; lane < call.p.size(); ++lane) {
    difference.push_back(call.model.flushed(image(odd_difference, call.p[lane], call.q[lane])));
  }
  if (!all_finite(difference) || (ulps.is_fast && !prepare_fast(difference, call.model.format()))) {
    return {Scalar::any()};
  }
  return {call.model.within_ulps(image(::sqrtl, sum_of_squares(difference)), ulps.limit(call))};
}

// The specification's rules for a vector with a NaN or an infinity.
void replace_non_finite(Vector& vector) {
  const bool has_nan = std::ranges::any_of(vector, &Interval::has_nan);
  for (Interval& lane : vector) {
    lane = Interval::of(has_nan ? NAN : std::copysign(std::isinf(lane.low) ? 1 : 0, lane.low));
  }
}

template <const GeometricUlps& ulps>
std::vector<Scalar> unit_vector(const GeometricCall& call) {
  Vector vector = call.p;
  std::vector<Scalar> lanes(vector.size(), Scalar::any());
  if (ulps.is_fast && !prepare_fast(vector, call.model.format())) return lanes;
  if (!all_finite(vector)) {
    if (!std::ranges::all_of(vector, &Interval::is_point)) return lanes;
    replace_non_finite(vector);
  }
  const Interval squares = sum_of_squares(vector);
  if (squares.contains(0) && squares.high > 0) return lanes;
  for (std::size_t lane = 0; lane < vector.size(); ++lane) {
    Vector others = vector;
    others[lane] = Interval::of(0);
    const auto part = [](Real x, Real rest) { return x / std::sqrt(x * x + rest); };
    lanes[lane] = squares.contains(0)
                      ? call.model.rounded(vector[lane])
                      : call.model.within_ulps(image(part, vector[lane], sum_of_squares(others)),
                                               ulps.limit(call));
  }
  return lanes;
}

MathFunction of_vectors(std::vector<Scalar> (*function)(const GeometricCall&)) {
  return [=](std::span<const Operand> arguments, const FloatRules& rules) {
    GeometricCall call{.model = {arguments[0].type, rules}};
    for (std::size_t lane = 0; lane < arguments[0].lanes.size(); ++lane) {
      call.p.push_back(call.model.operand(arguments[0].lanes[lane]));
      call.q.push_back(arguments.size() > 1 ? call.model.operand(arguments[1].lanes.at(lane))
                                            : Interval::of(0));
    }
    std::vector<Scalar> lanes = function(call);
    if (rules.embedded_profile) std::ranges::fill(lanes, Scalar::any());
    return std::vector<Operand>{{arguments[0].type, std::move(lanes)}};
  };
}

}  // namespace

FunctionTable geometric_functions() {
  return {
      {"cross", of_vectors(cross_product)},
      {"distance", of_vectors(distance_between<distance_ulps>)},
      {"dot", of_vectors(dot_product)},
      {"fast_distance", of_vectors(distance_between<fast_ulps>)},
      {"fast_length", of_vectors(distance_between<fast_ulps>)},
      {"fast_normalize", of_vectors(unit_vector<fast_ulps>)},
      {"length", of_vectors(distance_between<length_ulps>)},
      {"normalize", of_vectors(unit_vector<normalize_ulps>)},
  };
}

}  // namespace clstress::reference::math
