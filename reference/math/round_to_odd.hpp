// Arithmetic whose inexact results have their last bit set. Such a result rounds to a narrower
// format, in any direction, just as the exact one does.
#pragma once

#include "reference/math/float_format.hpp"

namespace clstress::reference::math {

// `error` has the sign of the exact result minus `nearest`.
Real round_to_odd(Real nearest, Real error);

Real odd_sum(Real a, Real b);
Real odd_difference(Real a, Real b);
Real odd_product(Real a, Real b);
Real odd_quotient(Real a, Real b);

}  // namespace clstress::reference::math
