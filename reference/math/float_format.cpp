#include "reference/math/float_format.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace clstress::reference::math {

double FloatFormat::decode(std::uint64_t bits) const {
  if (bytes_ == 8) return std::bit_cast<double>(bits);
  if (bytes_ == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (is_nan(bits)) return NAN;
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto significand = static_cast<double>((bits & 1023) + (exponent > 0 ? 1024 : 0));
  const double magnitude =
      exponent == 31 ? HUGE_VAL : std::ldexp(significand, std::max(exponent, 1) - 25);
  return (bits & sign_bit()) != 0 ? -magnitude : magnitude;
}

std::uint64_t FloatFormat::nearest(Real value) const {
  if (bytes_ == 8) return std::bit_cast<std::uint64_t>(static_cast<double>(value));
  if (bytes_ == 4) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  const std::uint64_t sign = std::signbit(value) ? sign_bit() : 0;
  const Real magnitude = std::fabs(value);
  if (magnitude >= 0x1p16) return sign | infinity_bits();
  // The leading bit of the significand, and a carry from rounding it, add to the exponent.
  const int exponent = std::ilogb(std::max<Real>(magnitude, min_normal()));
  const auto significand =
      static_cast<std::uint64_t>(std::rint(std::ldexp(magnitude, 10 - exponent)));
  return sign | ((static_cast<std::uint64_t>(exponent + 14) << 10) + significand);
}

std::uint64_t FloatFormat::encode(Real value, Rounding rounding) const {
  const std::uint64_t bits = nearest(value);
  if (rounding == Rounding::standard || rounding == Rounding::nearest_even) return bits;
  const bool away_from_zero = rounding == (std::signbit(value) ? Rounding::down : Rounding::up);
  const Real rounded = std::fabs(decode(bits));
  if (away_from_zero) return rounded < std::fabs(value) ? bits + 1 : bits;
  return rounded > std::fabs(value) ? bits - 1 : bits;
}

bool FloatFormat::is_signalling_nan(std::uint64_t bits) const {
  const std::uint64_t quiet_bit = std::uint64_t{1} << by_size(9, 22, 51);
  return is_nan(bits) && (bits & quiet_bit) == 0;
}

std::int64_t FloatFormat::rank(std::uint64_t bits) const {
  const auto magnitude = static_cast<std::int64_t>(bits & ~sign_bit());
  return (bits & sign_bit()) != 0 ? -1 - magnitude : magnitude;
}

Real FloatFormat::ulp(Real value) const {
  const Real magnitude = std::clamp<Real>(std::fabs(value), min_normal(), max());
  // Rounded toward zero, so that the conversion stays below the next power of two.
  const std::uint64_t power_of_two = encode(magnitude, Rounding::toward_zero) & infinity_bits();
  return Real{decode(power_of_two)} * epsilon();
}

}  // namespace clstress::reference::math
