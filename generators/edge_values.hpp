// Random operands, most of them values at which implementations go wrong.
#pragma once

#include "core/random.hpp"
#include "language/numeric.hpp"

namespace clstress::generators {

// One lane of the type. Ordinary floats are finite and normal, or +0; many are ties or small
// fractions. The special ones add -0, infinities, NaN, denormals and the limits of the other types.
long double edge_value(Numeric type, bool with_special_values, Random& random);

// Whether a case's JSON, which has no -0, infinity or NaN, can hold the value.
bool is_storable(long double value);

// The bits of a float of this type, as a number.
long double bits_of(Numeric type, long double value);

}  // namespace clstress::generators
