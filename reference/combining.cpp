#include "reference/combining.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/text.hpp"

namespace clstress::reference {
namespace {

int least_normal_exponent(ir::Type type) {
  return type.bytes == 2 ? -14 : type.bytes == 4 ? -126 : -1022;
}

}  // namespace

Reduction::Reduction(std::string_view name, ir::Type type, const FloatRules& rules)
    : operation_(name.substr(name.rfind('_') + 1)),
      is_logical_(contains(name, "logical")),
      type_(type),
      rules_(rules) {}

void Reduction::add(const Value& value) {
  is_open_ |= !value.is_exact();
  if (is_open_) return;
  if (type_.kind == ir::Kind::floating) {
    add_float(value);
  } else {
    add_integer(number_in(value, type_));
  }
}

Value Reduction::result() const {
  if (is_open_) return Value::any();
  const Value value = total_ ? *total_ : identity();
  if (is_logical_) return value.scalar.bits != 0 ? Value::nonzero() : Value{};
  if (type_.kind != ir::Kind::floating || !value.is_exact()) return value;
  if (real_of(value.scalar.bits, type_) != 0 || !has_negative_zero_) return value;
  return merged({}, {{.bits = sign_bit()}}, type_);
}

Value Reduction::identity() const {
  const bool is_min = operation_ == "min", is_max = operation_ == "max";
  if (type_.kind == ir::Kind::floating && (is_min || is_max)) {
    const std::uint64_t infinity = type_.bytes == 2   ? 0x7c00
                                   : type_.bytes == 4 ? 0x7f800000
                                                      : 0x7ffULL << 52;
    return {{.bits = infinity | (is_max ? sign_bit() : 0)}};
  }
  const WideInteger least = type_.kind == ir::Kind::signed_integer ? sign_bit() : 0;
  if (is_min || is_max) return integer_value(is_min ? least - 1 : least, type_);
  constexpr ir::Type integer{ir::Kind::signed_integer, 4, 1};
  const int number = operation_ == "and" ? -1 : operation_ == "mul" ? 1 : 0;
  return converted(integer_value(number, integer), integer, type_, rules_);
}

void Reduction::add_integer(WideInteger b) {
  if (is_logical_) b = b != 0 ? 1 : 0;
  const WideInteger a = total_ ? number_in(*total_, type_) : 0;
  const bool is_signed = type_.kind == ir::Kind::signed_integer;
  WideInteger next = b;
  if (operation_ == "add") {
    next = a + b;
    (b < 0 ? negative_sum_ : positive_sum_) += b;
    is_open_ = is_signed && !(fits(negative_sum_, type_) && fits(positive_sum_, type_));
  } else if (total_ && operation_ == "mul") {
    const std::uint64_t wrapped = static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b);
    next = is_signed ? a * b : wrapped;
    is_open_ = is_signed && !fits(next, type_);
  } else if (total_) {
    next = operation_ == "min"   ? std::min(a, b)
           : operation_ == "max" ? std::max(a, b)
           : operation_ == "and" ? a & b
           : operation_ == "or"  ? a | b
                                 : a ^ b;
  }
  total_ = integer_value(next, type_);
}

// A sum or product is fixed only if no order of the terms rounds.
bool Reduction::may_round_with(double term) {
  const int digits = type_.bytes == 2 ? 11 : type_.bytes == 4 ? 24 : 53;
  const int least = least_normal_exponent(type_);
  const int exponent = std::ilogb(term);
  const auto significand = static_cast<std::uint64_t>(std::ldexp(std::fabs(term), 52 - exponent));
  const int zeros = std::countr_zero(significand);
  if (operation_ == "mul") {
    odd_parts_ *= static_cast<double>(significand >> zeros);
    exponents_ += std::fabs(term) == 1 ? 0 : std::abs(exponent) + 1;
    return std::ilogb(odd_parts_) >= digits || exponents_ > -least;
  }
  unit_exponent_ = std::min(unit_exponent_, exponent - 52 + zeros);
  magnitudes_ += std::fabs(term);
  const int top = std::ilogb(magnitudes_);
  return unit_exponent_ < least || top >= unit_exponent_ + digits || top > 1 - least;
}

void Reduction::add_float(const Value& value) {
  const double b = real_of(value.scalar.bits, type_);
  has_negative_zero_ |= b == 0 && std::signbit(b);
  is_open_ = std::isnan(b) || (b != 0 && std::ilogb(b) < least_normal_exponent(type_)) ||
             rules_.unsafe || rules_.no_signed_zeros || (rules_.finite_only && std::isinf(b));
  if (is_open_) return;
  if (operation_ == "min" || operation_ == "max") {
    if (!total_ || (b < real_of(total_->scalar.bits, type_)) == (operation_ == "min"))
      total_ = value;
    return;
  }
  is_open_ = std::isinf(b) || value.scalar.unrounded != 0 || (b != 0 && may_round_with(b));
  const ir::Op op = operation_ == "mul" ? ir::Op::multiply : ir::Op::add;
  total_ = total_ ? binary_result(op, *total_, value, type_, rules_) : value;
}

}  // namespace clstress::reference
