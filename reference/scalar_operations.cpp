#include "reference/scalar_operations.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "reference/object.hpp"

namespace clstress::reference {
namespace {

constexpr unsigned any_ordering = ir::equal | ir::less | ir::greater;

unsigned ordering_of(WideInteger a, WideInteger b) {
  return a == b ? ir::equal : a < b ? ir::less : ir::greater;
}

Value without_overflow(WideInteger number, ir::Type type) {
  if (type.kind == ir::Kind::signed_integer && !fits(number, type)) undefined("a signed overflow");
  return integer_value(number, type);
}

// Of an integer made from a pointer, only the bits below the object's alignment are known.
Value address_result(ir::Op op, Value address, const Value& other, ir::Type type) {
  std::uint64_t& offset = address.scalar.high;
  const std::uint64_t known = address.object->alignment - 1;
  const auto number =
      static_cast<std::uint64_t>(number_in(other, {ir::Kind::signed_integer, type.bytes, 1}));
  if (op == ir::Op::subtract && other.object == address.object &&
      other.lifetime == address.lifetime) {
    return integer_value(offset - other.scalar.high, type);
  }
  if (!other.is_exact()) return Value::any();
  if (op == ir::Op::bit_and && (number & ~known) == 0) return integer_value(offset & number, type);
  if (op == ir::Op::bit_and && (~number & ~known) == 0) {
    offset &= number;
  } else if (op == ir::Op::add || op == ir::Op::subtract) {
    offset += op == ir::Op::add ? number : -number;
  } else {
    return Value::any();
  }
  return offset <= address.object->bytes ? address : Value::any();
}

Value converted_address(Value a, ir::Type from, ir::Type to) {
  if (a.object == nullptr || a.object->lifetime != a.lifetime || to.bytes != from.bytes)
    return Value::any();
  const std::uint64_t offset = from.kind == ir::Kind::pointer ? a.scalar.bits : a.scalar.high;
  a.scalar = to.kind == ir::Kind::pointer
                 ? Scalar{.bits = offset}
                 : Scalar{.high = offset, .precision = Scalar::Precision::any};
  a.begin = 0;
  a.end = a.object->bytes;
  return a;
}

Value integer_result(ir::Op op, const Value& a, const Value& b, ir::Type type) {
  const WideInteger x = number_in(a, type), y = number_in(b, type);
  if (op == ir::Op::divide || op == ir::Op::remainder) {
    if (!b.is_exact() || (y == -1 && !a.is_exact())) unknown("a division that may be undefined");
    if (y == 0) undefined("a division by zero");
  }
  if (a.object != nullptr) return address_result(op, a, b, type);
  if (b.object != nullptr && op != ir::Op::subtract) return address_result(op, b, a, type);
  if (!a.is_exact() || !b.is_exact()) return Value::any();
  const auto count = static_cast<unsigned>(b.scalar.bits & (8U * type.bytes - 1));
  switch (op) {
    case ir::Op::add: return without_overflow(x + y, type);
    case ir::Op::subtract: return without_overflow(x - y, type);
    case ir::Op::multiply:
      if (type.kind == ir::Kind::signed_integer) return without_overflow(x * y, type);
      return integer_value(static_cast<std::uint64_t>(a.scalar.bits * b.scalar.bits), type);
    case ir::Op::divide: return without_overflow(x / y, type);
    case ir::Op::remainder:
      return integer_value(x - number_in(without_overflow(x / y, type), type) * y, type);
    case ir::Op::shift_left: return integer_value(a.scalar.bits << count, type);
    case ir::Op::shift_right: return integer_value(x >> count, type);
    case ir::Op::bit_and: return integer_value(x & y, type);
    case ir::Op::bit_or: return integer_value(x | y, type);
    default: return integer_value(x ^ y, type);
  }
}

void check_not_dangling(const Value& pointer) {
  if (pointer.object != nullptr && pointer.object->lifetime != pointer.lifetime) {
    undefined("a pointer to a variable whose lifetime has ended");
  }
}

unsigned pointer_orderings(const Value& a, const Value& b, bool needs_order) {
  check_not_dangling(a);
  check_not_dangling(b);
  if (a.object == b.object) return ordering_of(a.scalar.bits, b.scalar.bits);
  if (needs_order) undefined("an ordering of pointers to different objects");
  if (a.object == nullptr || b.object == nullptr) return ir::less;
  // Objects may be adjacent, constants may be merged, and address spaces may overlap.
  const auto is_inside = [](const Value& pointer) {
    return pointer.scalar.bits < pointer.object->bytes && !pointer.object->is_const;
  };
  return is_inside(a) && is_inside(b) && a.object->space == b.object->space ? unsigned{ir::less}
                                                                            : any_ordering;
}

}  // namespace

double real_of(std::uint64_t bits, ir::Type type) {
  if (type.bytes == 8) return std::bit_cast<double>(bits);
  if (type.bytes == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  const double special = fraction == 0 ? HUGE_VAL : std::nan("");
  const double magnitude = exponent == 31  ? special
                           : exponent == 0 ? std::ldexp(fraction, -24)
                                           : std::ldexp(fraction + 1024, exponent - 25);
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

Value binary_result(ir::Op op, const Value& a, const Value& b, ir::Type type,
                    const FloatRules& rules) {
  if (type.kind != ir::Kind::floating) {
    Value result = integer_result(op, a, b, type);
    // A compiler sees through operations on the bits of a product, and may still fuse it.
    if (a.scalar.unrounded != 0 || b.scalar.unrounded != 0) {
      result.scalar.unrounded = Scalar::either_side;
    }
    return result;
  }
  const FloatOperator operation = op == ir::Op::add        ? FloatOperator::add
                                  : op == ir::Op::subtract ? FloatOperator::subtract
                                  : op == ir::Op::multiply ? FloatOperator::multiply
                                                           : FloatOperator::divide;
  return {compute(operation, a.scalar, b.scalar, scalar_type(type), rules)};
}

Value negated(const Value& a, ir::Type type, const FloatRules& rules) {
  if (type.kind == ir::Kind::floating) return {negate(a.scalar, scalar_type(type), rules)};
  return a.is_exact() ? without_overflow(-number_in(a, type), type) : Value::any();
}

Value converted(const Value& a, ir::Type from, ir::Type to, const FloatRules& rules) {
  if (from.kind == ir::Kind::pointer || to.kind == ir::Kind::pointer ||
      (a.object != nullptr && to.kind != ir::Kind::floating)) {
    return converted_address(a, from, to);
  }
  if (from.kind == ir::Kind::floating || to.kind == ir::Kind::floating) {
    return {
        convert(a.scalar, scalar_type(from), scalar_type(to), Rounding::standard, false, rules)};
  }
  if (!a.is_exact()) return a.is_nonzero && to.bytes >= from.bytes ? a : Value::any();
  Value result = integer_value(number_in(a, from), to);
  result.scalar.unrounded = a.scalar.unrounded;
  result.origin = a.origin;
  return result;
}

Value reinterpreted(const Value& a, ir::Type from, ir::Type to) {
  if (from.kind == to.kind) return a;
  const bool has_pointer = from.kind == ir::Kind::pointer || to.kind == ir::Kind::pointer;
  return a.is_exact() && !has_pointer ? a : Value::any();
}

unsigned possible_orderings(const Value& a, const Value& b, ir::Type type, bool needs_order,
                            const FloatRules& rules) {
  if (type.kind == ir::Kind::floating) {
    return orderings(a.scalar, b.scalar, scalar_type(type), rules);
  }
  if (a.is_nonzero && b.is_exact() && b.scalar.bits == 0) return ir::less | ir::greater;
  if (!a.is_exact() || !b.is_exact()) return any_ordering;
  if (type.kind == ir::Kind::pointer) return pointer_orderings(a, b, needs_order);
  return ordering_of(number_in(a, type), number_in(b, type));
}

Value merged(const Value& a, const Value& b, ir::Type type) {
  if (a == b) return a;
  if (type.kind == ir::Kind::pointer || type.kind == ir::Kind::none) return Value::any();
  return {either(a.scalar, b.scalar, scalar_type(type))};
}

Value advanced(Value pointer, WideInteger bytes) {
  if (!pointer.is_exact()) return pointer;
  if (pointer.object == nullptr) undefined("arithmetic on a null pointer");
  const WideInteger offset = pointer.scalar.bits + bytes;
  if (offset < pointer.begin || offset > pointer.end) {
    undefined("a pointer out of the bounds of " + pointer.object->description());
  }
  pointer.scalar.bits = static_cast<std::uint64_t>(offset);
  return pointer;
}

Value member_of(Value pointer, std::uint64_t offset, std::uint64_t bytes) {
  pointer = advanced(pointer, offset);
  if (pointer.is_exact()) {
    pointer.begin = static_cast<std::uint32_t>(pointer.scalar.bits);
    pointer.end = std::min<std::uint64_t>(pointer.end, pointer.begin + bytes);
  }
  return pointer;
}

Value pointer_difference(const Value& a, const Value& b, std::uint64_t stride, ir::Type type) {
  if (!a.is_exact() || !b.is_exact()) return Value::any();
  if (a.object != b.object || a.object == nullptr) {
    undefined("a difference of pointers to different objects");
  }
  const WideInteger bytes = WideInteger{a.scalar.bits} - b.scalar.bits;
  if (stride == 0 || bytes % stride != 0) undefined("a difference of misaligned pointers");
  return integer_value(bytes / stride, type);
}

}  // namespace clstress::reference
