// Functions evaluated by MPFR to the precision of Real, and rounded to odd.
#pragma once

#include <mpfr.h>

#include "reference/math/round_to_odd.hpp"

namespace clstress::reference::math {

using MpfrUnary = int(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
using MpfrBinary = int(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

template <MpfrBinary function>
Real precise(double x, double y) {
  MPFR_DECL_INIT(first, std::numeric_limits<double>::digits);
  MPFR_DECL_INIT(second, std::numeric_limits<double>::digits);
  MPFR_DECL_INIT(result, std::numeric_limits<Real>::digits);
  mpfr_set_d(first, x, MPFR_RNDN);
  mpfr_set_d(second, y, MPFR_RNDN);
  const int excess = function(result, first, second, MPFR_RNDN);
  return round_to_odd(mpfr_get_ld(result, MPFR_RNDN), -excess);
}

template <MpfrUnary function>
int without_second(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*y*/, mpfr_rnd_t rounding) {
  return function(result, x, rounding);
}

template <MpfrUnary function>
Real precise(double x, double y) {
  return precise<without_second<function>>(x, y);
}

}  // namespace clstress::reference::math
