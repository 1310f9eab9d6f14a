// The values that the specification allows an expression to have.
#pragma once

#include <cstdint>
#include <vector>

#include "core/kernel_signature.hpp"

namespace clstress::reference {

struct ScalarType {
  ScalarKind kind = ScalarKind::signed_integer;
  std::uint8_t bytes = 4;

  bool operator==(const ScalarType&) const = default;
};

// One scalar, or one lane of a vector.
struct Scalar {
  enum class Precision : std::uint8_t {
    exact,  // `bits`, zero-extended. Never the NaN that an operation computes: its bits are open.
    range,  // Floats only: every number from `bits` to `high`, where -0 is below +0.
    nan,    // Floats only: some NaN.
    any,
  };

  std::uint64_t bits = 0;
  std::uint64_t high = 0;
  Precision precision = Precision::exact;
  bool may_be_nan = false;  // Of a range.
  // Of a product: the side on which the unrounded result lies (-1, 1 or either_side), or 0 if it is
  // exact. A compiler may fuse it with a later sum, so this must survive stores and loads.
  std::int8_t unrounded = 0;
  static constexpr std::int8_t either_side = 2;

  static Scalar any() { return {.precision = Precision::any}; }
  bool is_exact() const { return precision == Precision::exact; }
  bool operator==(const Scalar&) const = default;
};

// A scalar or a vector.
struct Operand {
  ScalarType type;
  std::vector<Scalar> lanes;
};

// Whether a driver may give these bits.
bool allows(const Scalar& value, ScalarType type, std::uint64_t bits);

// How many representable floats lie between the bits and the nearest allowed one, plus one; 0 when
// they are allowed, and UINT64_MAX when only one of the two is NaN.
std::uint64_t ulps_outside(const Scalar& value, ScalarType type, std::uint64_t bits);

// A value that allows all that either does.
Scalar either(const Scalar& a, const Scalar& b, ScalarType type);

}  // namespace clstress::reference
