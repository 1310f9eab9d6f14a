// Combines the values of several work-items in an unspecified order.
#pragma once

#include <optional>
#include <string_view>

#include "reference/scalar_operations.hpp"

namespace clstress::reference {

class Reduction {
 public:
  // `name` is that of a reduce or scan built-in, and ends with its operation.
  Reduction(std::string_view name, ir::Type type, const FloatRules& rules);

  void add(const Value& value);
  Value result() const;

 private:
  std::uint64_t sign_bit() const { return 1ULL << (8 * type_.bytes - 1); }
  Value identity() const;
  void add_integer(WideInteger b);
  void add_float(const Value& value);
  bool may_round_with(double term);

  std::string_view operation_;
  bool is_logical_;
  ir::Type type_;
  const FloatRules& rules_;
  std::optional<Value> total_;
  bool is_open_ = false, has_negative_zero_ = false;
  WideInteger negative_sum_ = 0, positive_sum_ = 0;
  // Of a float sum: the sum of the magnitudes, and the power of two that all are multiples of.
  double magnitudes_ = 0;
  int unit_exponent_ = 2000;
  // Of a float product: the product of the odd parts, and how far the exponents can add up.
  double odd_parts_ = 1;
  int exponents_ = 0;
};

}  // namespace clstress::reference
