// The functions whose error the specification bounds in ulps, and those that it does not bound.
#include <cmath>
#include <numbers>

#include "language/builtin_properties.hpp"
#include "reference/math/functions.hpp"
#include "reference/math/high_precision.hpp"

namespace clstress::reference::math {
namespace {

// Which ranges of operands have their extremes at the points that image() evaluates.
enum class Shape : std::uint8_t { monotonic, wave, tangent, power, gamma };

// Whether the specification or C99's Annex F names the result for these operands.
using Prescribed = bool(double x, double y);

bool at_edge(double x) { return x == 0 || !std::isfinite(x); }
bool never(double /*x*/, double /*y*/) { return false; }
bool at_edges(double x, double /*y*/) { return at_edge(x); }
bool at_either_edge(double x, double y) { return at_edge(x) || at_edge(y); }
bool at_zero(double x, double /*y*/) { return x == 0; }
bool at_infinity(double x, double /*y*/) { return std::isinf(x); }
bool at_one(double x, double /*y*/) { return x == 1; }
bool at_integers(double x, double /*y*/) { return x == std::trunc(x); }
bool of_cospi(double x, double /*y*/) { return x == 0 || std::fabs(x - std::trunc(x)) == 0.5; }
bool of_pow(double x, double y) { return x == 1 || at_either_edge(x, y); }
bool of_pown(double x, double y) { return x == 0 || y == 0; }
bool of_powr(double x, double y) { return x == 1 || of_pown(x, y); }

struct Approximation {
  const char* name;
  Real (*in_high_precision)(double, double);
  // The C library's, if it has one. Its double has 29 bits to spare for a float.
  double (*in_double)(double) = nullptr;
  Prescribed* prescribed = at_edges;
  Shape shape = Shape::monotonic;
  Real frequency = 1;  // Of a wave or a tangent: radians for each unit of the operand.
};

int mpfr_root_of(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t rounding) {
  return mpfr_rootn_si(result, x, mpfr_get_si(n, rounding), rounding);
}

Real precise_powr(double x, double y) {
  return std::isunordered(x, y) ? NAN : precise<mpfr_powr>(x, y);
}

std::vector<Approximation> approximations() {
  using enum Shape;
  constexpr Real pi = std::numbers::pi_v<Real>;
  return {
      {"acos", precise<mpfr_acos>, ::acos, at_one},
      {"acosh", precise<mpfr_acosh>, ::acosh, at_one},
      {"acospi", precise<mpfr_acospi>, nullptr, at_one},
      {"asin", precise<mpfr_asin>, ::asin},
      {"asinh", precise<mpfr_asinh>, ::asinh},
      {"asinpi", precise<mpfr_asinpi>},
      {"atan", precise<mpfr_atan>, ::atan},
      {"atan2", precise<mpfr_atan2>, nullptr, at_either_edge},
      {"atan2pi", precise<mpfr_atan2pi>, nullptr, at_either_edge},
      {"atanh", precise<mpfr_atanh>, ::atanh},
      {"atanpi", precise<mpfr_atanpi>},
      {"cbrt", precise<mpfr_cbrt>, ::cbrt},
      {"cos", precise<mpfr_cos>, ::cos, at_edges, wave},
      {"cosh", precise<mpfr_cosh>, ::cosh},
      {"cospi", precise<mpfr_cospi>, nullptr, of_cospi, wave, pi},
      {"degrees", [](double x, double) { return x * (180 / pi); }, nullptr, never},
      {"divide", [](double x, double y) { return Real{x} / y; }, nullptr, never},
      {"erf", precise<mpfr_erf>, ::erf},
      {"erfc", precise<mpfr_erfc>, ::erfc, at_infinity},
      {"exp", precise<mpfr_exp>, ::exp},
      {"exp10", precise<mpfr_exp10>, ::exp10, at_infinity},
      {"exp2", precise<mpfr_exp2>, ::exp2},
      {"expm1", precise<mpfr_expm1>, ::expm1},
      {"hypot", precise<mpfr_hypot>, nullptr, at_either_edge},
      {"log", precise<mpfr_log>, ::log, at_one},
      {"log10", precise<mpfr_log10>, ::log10, at_one},
      {"log1p", precise<mpfr_log1p>, ::log1p},
      {"log2", precise<mpfr_log2>, ::log2, at_one},
      {"pow", precise<mpfr_pow>, nullptr, of_pow, power},
      {"pown", precise<mpfr_pow>, nullptr, of_pown},
      {"powr", precise_powr, nullptr, of_powr, power},
      {"radians", [](double x, double) { return x * (pi / 180); }, nullptr, never},
      {"recip", [](double x, double) { return 1 / Real{x}; }, nullptr, never},
      {"rootn", precise<mpfr_root_of>, nullptr, at_zero},
      {"rsqrt", [](double x, double) { return 1 / std::sqrt(Real{x}); }, nullptr, never},
      {"sin", precise<mpfr_sin>, ::sin, at_edges, wave},
      {"sinh", precise<mpfr_sinh>, ::sinh},
      {"sinpi", precise<mpfr_sinpi>, nullptr, at_integers, wave, pi},
      {"sqrt", precise<mpfr_sqrt>, ::sqrt},
      {"tan", precise<mpfr_tan>, ::tan, at_edges, tangent},
      {"tanh", precise<mpfr_tanh>, ::tanh},
      {"tanpi", precise<mpfr_tanpi>, nullptr, at_integers, tangent, pi},
      {"tgamma", precise<mpfr_gamma>, ::tgamma, at_edges, gamma},
  };
}

Interval exact_image(const Approximation& function, const Interval& x, const Interval& y,
                     ScalarType type) {
  const auto at = [&](Real first, Real second) -> Real {
    const auto value = static_cast<double>(first);
    if (type.bytes < 8 && function.in_double != nullptr) return function.in_double(value);
    return function.in_high_precision(value, static_cast<double>(second));
  };
  Interval all = image(at, x, y);
  if (all.unknown || (x.is_point() && y.is_point())) return all;

  const Real angle = (x.high - x.low) * function.frequency;
  bool is_enclosed = true;
  switch (function.shape) {
    case Shape::monotonic: break;
    case Shape::wave: {
      is_enclosed = std::isfinite(angle);
      // The furthest that a sine strays from its chord, and the rounding of the ends.
      const Real bulge = angle * angle / 8 + 0x1p-62 * all.max_magnitude();
      all.low = std::max<Real>(all.low - bulge, -1);
      all.high = std::min<Real>(all.high + bulge, 1);
      break;
    }
    case Shape::tangent:  // Across a pole it falls.
      is_enclosed = angle < 1 && all.is_finite() && at(x.low, 0) <= at(x.high, 0);
      break;
    case Shape::power: is_enclosed = y.is_point() || !std::signbit(x.low); break;
    case Shape::gamma:  // Its minimum is near 1.4616.
      is_enclosed = x.low > 1.47 || (x.low > 0 && x.high < 1.46);
      break;
  }
  return is_enclosed ? all : Interval::anything();
}

Scalar approximate(const Approximation& function, const BuiltinProperties& properties,
                   bool may_flush, const Lane& call) {
  FloatRules rules = call.rules;
  rules.may_flush_float |= may_flush;
  const Lane lane{call.arguments, call.operands, call.type, call.in_vector, rules};
  const Interval x = lane.operand(0);
  const Interval y = lane.operands.size() > 1 ? lane.operand(1) : Interval::of(0);
  if (properties.domain == ArgumentDomain::small_angle && x.max_magnitude() > 0x1p16) {
    return Scalar::any();
  }
  const Interval exact = exact_image(function, x, y, lane.type);
  const FloatModel model = lane.model();
  // A prescribed result such as pi / 2 has the usual error.
  const bool is_prescribed =
      x.is_point() && y.is_point() && exact.has_numbers &&
      function.prescribed(static_cast<double>(x.point()), static_cast<double>(y.point())) &&
      model.format().represents(exact.low);
  const double ulps = properties.ulps.limit(lane.type.bytes, rules.embedded_profile);
  return model.within_ulps(exact, is_prescribed ? 0 : ulps);
}

MathFunction by_sqrt_option(MathFunction usual, const Approximation& root) {
  const MathFunction correctly_rounded =
      lane_by_lane([=](const Lane& lane) { return approximate(root, {}, false, lane); });
  return [correctly_rounded, otherwise = std::move(usual)](std::span<const Operand> arguments,
                                                           const FloatRules& rules) {
    const bool applies = rules.correctly_rounded_divide_sqrt && arguments[0].type.bytes == 4;
    return (applies ? correctly_rounded : otherwise)(arguments, rules);
  };
}

}  // namespace

FunctionTable approximate_functions() {
  const auto any_value = [](const Lane& /*lane*/) { return Scalar::any(); };
  FunctionTable table;
  for (const Approximation& function : approximations()) {
    const std::string name = function.name;
    for (const std::string& spelling : {name, "half_" + name}) {
      const BuiltinProperties* properties = find_builtin_properties(spelling);
      if (properties == nullptr) continue;
      const bool is_half_variant = spelling != name;
      table[spelling] = lane_by_lane([=](const Lane& lane) {
        return approximate(function, *properties, is_half_variant, lane);
      });
      if (is_half_variant) table["native_" + name] = lane_by_lane(any_value);
    }
    if (name == "sqrt") table[name] = by_sqrt_option(table[name], function);
  }
  table["sincos"] = with_pointer(table["sin"], table["cos"]);
  table["lgamma"] = lane_by_lane(any_value);
  table["lgamma_r"] = with_pointer(table["lgamma"], lane_by_lane(any_value, returns_int));
  return table;
}

}  // namespace clstress::reference::math
