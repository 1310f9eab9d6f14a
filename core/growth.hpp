// The value of a fitted growth curve.
#pragma once

#include <cmath>

#include "core/outcome.hpp"

namespace clstress {

inline double fitted_seconds(const Growth& growth, unsigned size) {
  const double term =
      growth.exponential ? std::pow(growth.rate, size) : std::pow(size, growth.rate);
  return growth.floor + growth.scale * term;
}

}  // namespace clstress
