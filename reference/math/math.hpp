// Arithmetic and the built-ins that compute from their arguments alone, within the specification's
// tolerances. Each result allows all that a conforming device may give for any allowed operands.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/dialect.hpp"
#include "reference/math/value.hpp"

namespace clstress::reference {

// What the device and the build options leave open.
struct FloatRules {
  bool may_flush_half = true;  // Denormals.
  bool may_flush_float = true;
  bool may_flush_double = false;
  bool embedded_profile = false;
  bool correctly_rounded_divide_sqrt = false;
  bool no_signed_zeros = false;
  bool finite_only = false;
  bool mad_enabled = false;
  bool unsafe = false;  // -cl-unsafe-math-optimizations or -cl-fast-relaxed-math.
};

FloatRules float_rules(const Dialect& dialect, const std::string& options);

enum class FloatOperator : std::uint8_t { add, subtract, multiply, divide };
Scalar compute(FloatOperator operation, const Scalar& a, const Scalar& b, ScalarType type,
               const FloatRules& rules);
Scalar negate(const Scalar& a, ScalarType type, const FloatRules& rules = {});
// a * b + c, fused or not.
Scalar multiply_add(const Scalar& a, const Scalar& b, const Scalar& c, ScalarType type,
                    const FloatRules& rules);

// The ways in which two floats may compare, as a mask. The bits are those of LLVM's predicates.
enum Ordering : std::uint8_t { equal = 1, greater = 2, less = 4, unordered = 8 };
unsigned orderings(const Scalar& a, const Scalar& b, ScalarType type, const FloatRules& rules);

// `standard` is that of a cast: to nearest even for a float, and toward zero for an integer.
enum class Rounding : std::uint8_t { standard, nearest_even, toward_zero, up, down };
Scalar convert(const Scalar& value, ScalarType from, ScalarType to, Rounding rounding,
               bool saturate, const FloatRules& rules);

// Takes the arguments that are not pointers. Returns the result, and then what the pointer
// argument receives, if there is one. Lanes whose result is undefined are `any`.
using MathFunction =
    std::function<std::vector<Operand>(std::span<const Operand> arguments, const FloatRules&)>;

// The math, integer, common, geometric and relational functions, convert_*, shuffle and shuffle2.
// Empty for any other name.
MathFunction find_math_function(std::string_view name);

}  // namespace clstress::reference
