// Expressions with a bound on their magnitude. Floats are whole numbers within their precision, so
// nothing rounds; signed integers stay within their type; unsigned ones wrap.
#pragma once

#include <string>

#include "core/random.hpp"
#include "language/numeric.hpp"

namespace clstress::generators {

struct BoundedValue {
  std::string text;  // Of exactly `type`, and fit to be an operand.
  Numeric type;
  long double bound = 0;  // No lane has a greater magnitude.
};

inline bool wraps(Numeric type) { return type.kind == ScalarKind::unsigned_integer; }

// The greatest magnitude that arithmetic may give.
long double exact_limit(Numeric type);
// The bound of a value about which nothing is known.
long double any_bound(Numeric type);

// The result of an operator, with a cast where C would have promoted it.
BoundedValue result_of(const std::string& text, Numeric type, long double bound);
BoundedValue constant_of(Numeric type, long double value);

// The value if its bound is within `limit`, or else something computed from it that is.
BoundedValue within(const BoundedValue& value, long double limit, Random& random);
BoundedValue converted(BoundedValue value, Numeric type, Random& random);
// For '+', '-' or '*'. The operands are first made small enough.
BoundedValue arithmetic(BoundedValue left, char symbol, BoundedValue right, Random& random);

}  // namespace clstress::generators
