#include "reference/math/round_to_odd.hpp"

#include <bit>
#include <cmath>
#include <cstring>

namespace clstress::reference::math {
namespace {

// The exact a * b - product, by Dekker's method: std::fma is emulated for this type, and slow.
Real product_error(Real a, Real b, Real product) {
  const auto upper_half = [](Real value) {
    constexpr int bits = (std::numeric_limits<Real>::digits + 1) / 2;
    const Real scaled = value * static_cast<Real>((std::uint64_t{1} << bits) + 1);
    return scaled - (scaled - value);
  };
  const Real a_high = upper_half(a);
  const Real b_high = upper_half(b);
  const Real a_low = a - a_high;
  const Real b_low = b - b_high;
  return a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
}

}  // namespace

Real round_to_odd(Real nearest, Real error) {
  if (error == 0 || nearest == 0 || !std::isfinite(nearest)) return nearest;
  static_assert(std::endian::native == std::endian::little);
  unsigned char lowest_byte = 0;
  std::memcpy(&lowest_byte, &nearest, 1);
  if ((lowest_byte & 1) != 0) return nearest;
  return std::nextafter(nearest, std::copysign(HUGE_VALL, error));
}

Real odd_sum(Real a, Real b) {
  const Real sum = a + b;
  return round_to_odd(sum, std::fabs(a) >= std::fabs(b) ? b - (sum - a) : a - (sum - b));
}

Real odd_difference(Real a, Real b) { return odd_sum(a, -b); }

Real odd_product(Real a, Real b) {
  const Real product = a * b;
  return round_to_odd(product, product_error(a, b, product));
}

Real odd_quotient(Real a, Real b) {
  const Real quotient = a / b;
  const Real product = quotient * b;
  const Real remainder = a - product - product_error(quotient, b, product);
  return round_to_odd(quotient, b < 0 ? -remainder : remainder);
}

}  // namespace clstress::reference::math
