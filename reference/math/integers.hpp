// Integers of any of OpenCL C's types, as the numbers that they stand for.
#pragma once

#include <algorithm>

#include "reference/math/value.hpp"

namespace clstress::reference::math {

using Integer = __int128;

constexpr ScalarType int_type{ScalarKind::signed_integer, 4};

inline int width_of(ScalarType type) { return 8 * type.bytes; }

inline Integer least_of(ScalarType type) {
  return type.kind == ScalarKind::signed_integer ? -(Integer{1} << (width_of(type) - 1)) : 0;
}

inline Integer greatest_of(ScalarType type) {
  return least_of(type) + (Integer{1} << width_of(type)) - 1;
}

inline Integer integer_of(std::uint64_t bits, ScalarType type) {
  return bits > greatest_of(type) ? bits - (Integer{1} << width_of(type)) : bits;
}

inline Integer saturated(Integer value, ScalarType type) {
  return std::clamp(value, least_of(type), greatest_of(type));
}

// The bits that fit in the type.
inline Scalar wrapped(Integer value, ScalarType type) {
  return {.bits = static_cast<std::uint64_t>(value & ((Integer{1} << width_of(type)) - 1))};
}

}  // namespace clstress::reference::math
