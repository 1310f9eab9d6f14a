// Scalar and vector types as plain values, for code that generates expressions.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/kernel_signature.hpp"
#include "language/program.hpp"

namespace clstress {

struct Numeric {
  ScalarKind kind = ScalarKind::signed_integer;
  unsigned bits = 32;
  unsigned width = 1;  // 1 for a scalar.

  bool is_float() const { return kind == ScalarKind::floating; }
  bool is_signed() const { return kind == ScalarKind::signed_integer; }
  bool is_vector() const { return width > 1; }
  Numeric with_width(unsigned lanes) const { return {kind, bits, lanes}; }
  Numeric with_kind(ScalarKind other) const { return {other, bits, width}; }
  Numeric scalar() const { return with_width(1); }
  unsigned bytes() const { return bits / 8 * (width == 3 ? 4 : width); }
  std::string name() const;  // "uchar4"

  bool operator==(const Numeric&) const = default;
};

constexpr Numeric int_type{ScalarKind::signed_integer, 32};
constexpr Numeric uint_type{ScalarKind::unsigned_integer, 32};
constexpr Numeric float_type{ScalarKind::floating, 32};

// Returns nothing for any other type, bool and enums included.
std::optional<Numeric> numeric_of(std::string_view name);
inline std::optional<Numeric> numeric_of(const Type& type) {
  return type.is_numeric() ? numeric_of(type.name) : std::nullopt;
}

// Converts an expression between numeric types, by casts, convert_* and swizzles. The result
// evaluates `expression` once, and needs no parentheses as an operand.
std::string convert(const std::string& expression, Numeric from, Numeric to);

// Adds parentheses, unless the expression is a name, a number or already has them.
std::string operand(const std::string& expression);

}  // namespace clstress
