// The content of a register, and the operators on it. They throw an Obstacle where undefined.
#pragma once

#include <cstdint>

#include "language/ir.hpp"
#include "reference/math/math.hpp"

namespace clstress::reference {

class Object;

// A number, or a pointer: an exact one has its offset in `scalar.bits`, and is null without an
// `object`. An integer made from a pointer is inexact, and keeps the object, with the offset in
// `scalar.high`.
struct Value {
  Scalar scalar;
  Object* object = nullptr;
  std::uint32_t lifetime = 0;        // Of the object, when the pointer was made.
  std::uint32_t begin = 0, end = 0;  // The part of the object that the pointer may reach.
  std::uint32_t restriction = 0;     // The restrict pointer that it is based on.
  std::uint8_t origin = 0;           // One more than the argument that it is a plain copy of.
  bool is_set = true;
  bool is_nonzero = false;    // Of an inexact integer, such as a true result of work_group_any.
  bool is_undecided = false;  // The open result of comparing floats that are themselves bounded.

  static Value any() { return {Scalar::any()}; }
  static Value unset() { return {.scalar = Scalar::any(), .is_set = false}; }
  static Value nonzero() { return {.scalar = Scalar::any(), .is_nonzero = true}; }
  bool is_exact() const { return scalar.is_exact(); }
  bool operator==(const Value&) const = default;
};

__extension__ using WideInteger = __int128;

inline ScalarType scalar_type(ir::Type type) {
  return {type.kind == ir::Kind::floating         ? ScalarKind::floating
          : type.kind == ir::Kind::signed_integer ? ScalarKind::signed_integer
                                                  : ScalarKind::unsigned_integer,
          type.bytes};
}

inline Value integer_value(WideInteger number, ir::Type type) {
  return {{.bits = static_cast<std::uint64_t>(number) & ~0ULL >> (64 - 8 * type.bytes)}};
}

inline WideInteger number_in(const Value& value, ir::Type type) {
  if (type.kind != ir::Kind::signed_integer) return value.scalar.bits;
  const int unused = 64 - 8 * type.bytes;
  return static_cast<std::int64_t>(value.scalar.bits << unused) >> unused;
}

inline bool fits(WideInteger number, ir::Type type) {
  return number_in(integer_value(number, type), type) == number;
}

// The number that a half, a float or a double stands for.
double real_of(std::uint64_t bits, ir::Type type);

Value binary_result(ir::Op op, const Value& a, const Value& b, ir::Type type,
                    const FloatRules& rules);
Value negated(const Value& a, ir::Type type, const FloatRules& rules);
Value converted(const Value& a, ir::Type from, ir::Type to, const FloatRules& rules);
Value reinterpreted(const Value& a, ir::Type from, ir::Type to);
// The ways in which they may compare, as a mask of ir::Comparison.
unsigned possible_orderings(const Value& a, const Value& b, ir::Type type, bool needs_order,
                            const FloatRules& rules);
// A value that allows all that either does.
Value merged(const Value& a, const Value& b, ir::Type type);

Value advanced(Value pointer, WideInteger bytes);
Value member_of(Value pointer, std::uint64_t offset, std::uint64_t bytes);
Value pointer_difference(const Value& a, const Value& b, std::uint64_t stride, ir::Type type);

}  // namespace clstress::reference
