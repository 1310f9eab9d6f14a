// The binary formats half, float and double: their bits, limits and rounding.
#pragma once

#include <cstdint>
#include <limits>

#include "reference/math/math.hpp"

namespace clstress::reference::math {

// Holds every 64-bit integer, and the product or quotient of any doubles without overflow.
using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64);

class FloatFormat {
 public:
  explicit FloatFormat(ScalarType type) : bytes_(type.bytes) {}

  unsigned bytes() const { return bytes_; }
  double epsilon() const { return by_size(0x1p-10, 0x1p-23, 0x1p-52); }
  double min_normal() const { return by_size(0x1p-14, 0x1p-126, 0x1p-1022); }
  double max() const { return by_size(0x1.ffcp15, 0x1.fffffep127, 0x1.fffffffffffffp1023); }
  std::uint64_t sign_bit() const { return std::uint64_t{1} << (8 * bytes_ - 1); }

  double decode(std::uint64_t bits) const;
  // The value is not NaN.
  std::uint64_t encode(Real value, Rounding rounding = Rounding::nearest_even) const;
  bool represents(Real value) const { return decode(encode(value)) == value; }

  bool is_nan(std::uint64_t bits) const { return (bits & ~sign_bit()) > infinity_bits(); }
  bool is_signalling_nan(std::uint64_t bits) const;

  // Numbers the values that are not NaN in ascending order: -0 is -1, and +0 is 0.
  std::int64_t rank(std::uint64_t bits) const;
  // The distance between neighbouring values at this magnitude. The value is finite.
  Real ulp(Real value) const;

 private:
  template <typename T>
  T by_size(T of_half, T of_float, T of_double) const {
    return bytes_ == 2 ? of_half : bytes_ == 4 ? of_float : of_double;
  }
  std::uint64_t infinity_bits() const {
    return by_size<std::uint64_t>(0x7c00, 0x7f80'0000, 0x7ff0'0000'0000'0000);
  }
  std::uint64_t nearest(Real value) const;

  unsigned bytes_;
};

}  // namespace clstress::reference::math
