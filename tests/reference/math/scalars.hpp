// Short ways to write the operands and results of the reference arithmetic.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <initializer_list>
#include <string>

#include "reference/math/float_format.hpp"
#include "reference/math/integers.hpp"

namespace clstress::reference {

constexpr ScalarType f16{ScalarKind::floating, 2};
constexpr ScalarType f32{ScalarKind::floating, 4};
constexpr ScalarType f64{ScalarKind::floating, 8};
constexpr ScalarType i8{ScalarKind::signed_integer, 1};
constexpr ScalarType u8{ScalarKind::unsigned_integer, 1};
constexpr ScalarType i32{ScalarKind::signed_integer, 4};
constexpr ScalarType u32{ScalarKind::unsigned_integer, 4};
constexpr ScalarType i64{ScalarKind::signed_integer, 8};
constexpr ScalarType u64{ScalarKind::unsigned_integer, 8};

constexpr FloatRules with_denormals{.may_flush_half = false, .may_flush_float = false};

inline Scalar number(ScalarType type, math::Real value) {
  if (type.kind != ScalarKind::floating) {
    return math::wrapped(static_cast<math::Integer>(value), type);
  }
  const math::FloatFormat format(type);
  return {.bits = std::isnan(value) ? format.sign_bit() - 1 : format.encode(value)};
}

inline Operand operand(ScalarType type, std::initializer_list<math::Real> values) {
  Operand all{.type = type};
  for (const math::Real value : values) all.lanes.push_back(number(type, value));
  return all;
}

// "any", "nan", "-0", "[1, 1.5]" or "[1, 1.5] or nan".
inline std::string text_of(const Scalar& value, ScalarType type) {
  if (value.precision == Scalar::Precision::any) return "any";
  if (value.precision == Scalar::Precision::nan) return "nan";
  if (type.kind != ScalarKind::floating) return fmt::to_string(math::integer_of(value.bits, type));
  const math::FloatFormat format(type);
  if (value.is_exact()) return fmt::to_string(format.decode(value.bits));
  return fmt::format("[{}, {}]{}", format.decode(value.bits), format.decode(value.high),
                     value.may_be_nan ? " or nan" : "");
}

// The lanes of the result, and then those that the pointer receives, separated by spaces.
inline std::string call(std::string_view name, const std::vector<Operand>& arguments,
                        const FloatRules& rules = with_denormals) {
  std::string text;
  for (const Operand& result : find_math_function(name)(arguments, rules)) {
    for (const Scalar& lane : result.lanes) {
      text += (text.empty() ? "" : " ") + text_of(lane, result.type);
    }
  }
  return text;
}

// Of scalar arguments that all have one type.
inline std::string call(std::string_view name, ScalarType type,
                        std::initializer_list<math::Real> values,
                        const FloatRules& rules = with_denormals) {
  std::vector<Operand> arguments;
  for (const math::Real value : values) arguments.push_back(operand(type, {value}));
  return call(name, arguments, rules);
}

}  // namespace clstress::reference
