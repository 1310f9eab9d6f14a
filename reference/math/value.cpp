#include "reference/math/value.hpp"

#include <algorithm>

#include "reference/math/float_format.hpp"

namespace clstress::reference {
namespace {

using Precision = Scalar::Precision;

std::uint64_t highest_of(const Scalar& value) { return value.is_exact() ? value.bits : value.high; }

bool is_only_nan(const Scalar& value, math::FloatFormat format) {
  return value.precision == Precision::nan || (value.is_exact() && format.is_nan(value.bits));
}

std::uint64_t rank_distance(std::int64_t low, std::int64_t high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

}  // namespace

bool allows(const Scalar& value, ScalarType type, std::uint64_t bits) {
  return ulps_outside(value, type, bits) == 0;
}

std::uint64_t ulps_outside(const Scalar& value, ScalarType type, std::uint64_t bits) {
  if (value.precision == Precision::any || (value.is_exact() && value.bits == bits)) return 0;
  if (type.kind != ScalarKind::floating) return UINT64_MAX;
  const math::FloatFormat format(type);
  if (format.is_nan(bits)) {
    // Copying a NaN may change its bits, as when it makes a signalling one quiet.
    return value.may_be_nan || is_only_nan(value, format) ? 0 : UINT64_MAX;
  }
  if (is_only_nan(value, format)) return UINT64_MAX;
  const std::int64_t rank = format.rank(bits);
  const std::int64_t low = format.rank(value.bits);
  const std::int64_t high = format.rank(highest_of(value));
  if (rank < low) return rank_distance(rank, low);
  return rank > high ? rank_distance(high, rank) : 0;
}

Scalar either(const Scalar& a, const Scalar& b, ScalarType type) {
  if (a == b) return a;
  if (type.kind != ScalarKind::floating) {
    return a.is_exact() && b.is_exact() && a.bits == b.bits ? a : Scalar::any();
  }
  const math::FloatFormat format(type);
  for (const Scalar* value : {&a, &b}) {
    // Only an exact value can say that it is a signalling NaN.
    const bool signals = value->is_exact() && format.is_signalling_nan(value->bits);
    if (signals || value->precision == Precision::any) return Scalar::any();
  }
  const bool a_is_nan = is_only_nan(a, format);
  const bool b_is_nan = is_only_nan(b, format);
  if (a_is_nan && b_is_nan) return {.precision = Precision::nan};

  const Scalar& first = a_is_nan ? b : a;
  const Scalar& second = b_is_nan ? a : b;
  const auto lower = [&](std::uint64_t x, std::uint64_t y) {
    return format.rank(x) < format.rank(y);
  };
  Scalar both{.bits = std::min(first.bits, second.bits, lower),
              .high = std::max(highest_of(first), highest_of(second), lower),
              .precision = Precision::range,
              .may_be_nan = a_is_nan || b_is_nan || a.may_be_nan || b.may_be_nan};
  if (both.bits == both.high && !both.may_be_nan) both = {.bits = both.bits};
  if (a.unrounded != 0 || b.unrounded != 0) both.unrounded = Scalar::either_side;
  return both;
}

}  // namespace clstress::reference
