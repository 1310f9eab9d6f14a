#include "generators/random/bounded_value.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "generators/source_text.hpp"

namespace clstress::generators {

// A double stops short of its precision, so that it converts to an int.
long double exact_limit(Numeric type) {
  if (type.is_float()) return type.bits == 32 ? 0x1p24L : 0x1p30L;
  return highest_of(type);
}

long double any_bound(Numeric type) { return exact_limit(type) + (type.is_signed() ? 1 : 0); }

BoundedValue result_of(const std::string& text, Numeric type, long double bound) {
  const bool is_promoted = !type.is_vector() && type.bits < 32;
  return {is_promoted ? fill("(($0)($1))", {type.name(), text}) : "(" + text + ")", type,
          std::min(bound, any_bound(type))};
}

BoundedValue constant_of(Numeric type, long double value) {
  const std::string lane = literal(type.scalar(), value);
  return {type.is_vector() ? fill("(($0)($1))", {type.name(), lane}) : lane, type,
          std::fabs(value)};
}

BoundedValue within(const BoundedValue& value, long double limit, Random& random) {
  if (value.bound <= limit) return value;
  const Numeric type = value.type;
  if (type.is_float()) {
    const BoundedValue whole = converted(value, int_type.with_width(type.width), random);
    return converted(within(whole, limit, random), type, random);
  }
  limit = std::floor(std::clamp(limit, 1.0L, 1021.0L));
  if (random.chance(0.5))
    return result_of(value.text + " % " + literal(type.scalar(), limit), type, limit);
  const long double mask = std::ldexp(1.0L, std::ilogb(limit + 1)) - 1;
  return result_of(value.text + " & " + literal(type.scalar(), mask), type, mask);
}

BoundedValue converted(BoundedValue value, Numeric type, Random& random) {
  if (value.type.is_vector() && value.type.width != type.width) {
    value.text += ".s";
    for (unsigned lane = 0; lane < type.width; ++lane)
      value.text += fmt::format("{:x}", random.below(value.type.width));
    value.type.width = type.width;
  }
  if (value.type.is_float() && wraps(type))
    value = converted(value, int_type.with_width(value.type.width), random);
  if (!wraps(type) && value.type.scalar() != type.scalar())
    value = within(value, exact_limit(type), random);
  const bool may_be_negative = wraps(type) && !wraps(value.type);
  return {convert(value.text, value.type, type), type,
          may_be_negative ? any_bound(type) : std::min(value.bound, any_bound(type))};
}

BoundedValue arithmetic(BoundedValue left, char symbol, BoundedValue right, Random& random) {
  const Numeric type = left.type;
  const long double limit = exact_limit(type);
  const auto bound = [&] {
    return symbol == '*' ? left.bound * right.bound : left.bound + right.bound;
  };
  if (wraps(type)) {
    // Two ushorts are multiplied as ints, which can overflow.
    const char* cast = !type.is_vector() && type.bits < 32 ? "(uint)" : "";
    return result_of(fmt::format("{}{} {} {}", cast, left.text, symbol, right.text), type, limit);
  }
  if (bound() > limit) left = within(left, symbol == '*' ? std::sqrt(limit) : limit / 2, random);
  if (bound() > limit)
    right = within(right, symbol == '*' ? limit / left.bound : limit - left.bound, random);
  return result_of(fmt::format("{} {} {}", left.text, symbol, right.text), type, bound());
}

}  // namespace clstress::generators
