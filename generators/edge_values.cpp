#include "generators/edge_values.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace clstress::generators {
namespace {

struct FloatFormat {
  explicit FloatFormat(Numeric type)
      : precision(type.bits == 16   ? 11
                  : type.bits == 32 ? 24
                                    : 53),
        max_exponent(type.bits == 16   ? 15
                     : type.bits == 32 ? 127
                                       : 1023) {}

  // The exponent of the last place, at this magnitude.
  int last_place(long double value) const {
    return std::max(std::ilogb(value), 1 - max_exponent) - precision + 1;
  }
  long double largest() const {
    return std::ldexp(2 - std::ldexp(1.0L, 1 - precision), max_exponent);
  }
  // The nearest finite value.
  long double rounded(long double value) const {
    if (value == 0) return value;
    const int place = last_place(value);
    return std::clamp(std::ldexp(std::rint(std::ldexp(value, -place)), place), -largest(),
                      largest());
  }

  int precision;
  int max_exponent;
};

long double with_random_digits(int exponent, Random& random) {
  return std::ldexp(1.0L + random.fraction(), exponent);
}

long double ordinary_magnitude(Random& random) {
  switch (random.below(8)) {
    case 0:
    case 1: return random.between(0, 6) + 0.5L;
    case 2: return random.between(0, 12);
    case 3: return random.between(1, 15) / 16.0L;
    case 4: return with_random_digits(random.between(-3, -1), random);
    case 5:
    case 6: return with_random_digits(random.between(0, 5), random);
    default: return with_random_digits(random.pick({7, 8, 14, 15, 16, 20, 31, 32, 63, 64}), random);
  }
}

long double special_magnitude(const FloatFormat& format, Random& random) {
  const int lowest_exponent = 2 - format.max_exponent - format.precision;
  const auto near = [&](long double value) {
    return value + std::ldexp(random.between(-2, 2) / 2.0L, format.last_place(value));
  };
  switch (random.below(8)) {
    case 0: return 0;
    case 1: return random.pick({format.largest(), std::ldexp(1.0L, lowest_exponent)});
    case 2: return near(std::ldexp(1.0L, 1 - format.max_exponent));
    case 3: return near(random.pick({0.5L, 1.0L, 1.0L, 2.0L, 65504.0L, 65520.0L}));
    case 4: return near(std::numbers::pi_v<long double> * random.between(1, 8) / 2);
    // The limits of the integer types, of the narrower floats, and of fractions.
    case 5: {
      const int exponent = random.pick({-149, -126, -25, -24, -14, 7,  8,  10, 15, 16, 22,
                                        23,   24,   31,  32,  51,  52, 53, 63, 64, 128});
      const long double power = std::ldexp(1.0L, exponent);
      return exponent > 0 && random.chance(0.5) ? power + random.between(-3, 1) / 2.0L
                                                : near(power);
    }
    // Halfway between two halves or two floats.
    case 6: {
      const int place = random.pick({-11, -24});
      return 1 + std::ldexp(2.0L * random.between(0, 3) + 1, place);
    }
    default:
      return with_random_digits(random.between(lowest_exponent, format.max_exponent), random);
  }
}

long double edge_integer(Numeric type, Random& random) {
  const std::uint64_t power = 1ULL << random.below(type.bits);
  const std::uint64_t sign = 1ULL << (type.bits - 1);
  const std::uint64_t noise = random.next();
  std::uint64_t bits = random.pick<std::uint64_t>(
      {0, random.below(4), random.below(10), random.below(70), power, power - 1, power + 1, sign,
       sign - 1, noise, noise, noise >> random.below(64), power + (power >> 24) * 3});
  if (random.chance(0.3)) bits = ~bits;
  const unsigned unused = 64 - type.bits;
  if (type.is_signed())
    return static_cast<long double>(static_cast<std::int64_t>(bits << unused) >> unused);
  return static_cast<long double>(bits << unused >> unused);
}

}  // namespace

long double edge_value(Numeric type, bool with_special_values, Random& random) {
  if (!type.is_float()) return edge_integer(type, random);
  const FloatFormat format(type);
  const bool is_special = with_special_values && random.chance(0.6);
  const long double sign = random.chance(0.4) ? -1 : 1;
  if (!is_special) return format.rounded(sign * ordinary_magnitude(random)) + 0;
  if (random.chance(0.2)) return random.chance(0.4) ? NAN : sign * INFINITY;
  return format.rounded(sign * special_magnitude(format, random));
}

bool is_storable(long double value) {
  return std::isfinite(value) && (value != 0 || !std::signbit(value));
}

long double bits_of(Numeric type, long double value) {
  const FloatFormat format(type);
  const long double unit = std::ldexp(1.0L, format.precision - 1);  // Of the exponent's field.
  const long double infinity = (2 * format.max_exponent + 1) * unit;
  if (std::isnan(value)) return infinity + unit / 2;
  const long double sign =
      std::signbit(value) ? std::ldexp(1.0L, static_cast<int>(type.bits) - 1) : 0;
  if (value == 0 || std::isinf(value)) return sign + (value == 0 ? 0 : infinity);
  const int place = format.last_place(value);
  return sign + (place + format.precision + format.max_exponent - 2) * unit +
         std::ldexp(std::fabs(value), -place);
}

}  // namespace clstress::generators
