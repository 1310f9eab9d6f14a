// Barriers, and the work-group and sub-group functions.
#include <algorithm>
#include <bit>
#include <cmath>

#include "core/text.hpp"
#include "reference/builtin_call.hpp"

namespace clstress::reference {
namespace {

using Calls = std::span<const BuiltinCall>;

void require_uniform(Calls calls, std::size_t first_argument) {
  for (const BuiltinCall& call : calls) {
    for (std::size_t i = first_argument; i < call.count(); ++i) {
      if (call.number(i) != calls[0].number(i)) {
        undefined("an argument of " + call.name + " that differs between work-items");
      }
    }
  }
}

void pass_barrier(Calls calls) {
  enum : std::uint8_t { local_fence = 1, global_fence = 2, all_fences = 7 };
  require_uniform(calls, 0);
  const BuiltinCall& first = calls[0];
  const WideInteger flags = first.number(0);
  if (flags > all_fences) undefined("a barrier with unknown flags");
  // A memory scope that is narrower than the barrier leaves its accesses unordered.
  const bool is_whole_group = first.builtin.properties->collective == CollectiveScope::work_group;
  const WideInteger scope = first.count() > 1 ? first.number(1) : 1;
  if (scope < 1 || scope > (is_whole_group ? 3 : 4))
    unknown("a barrier with a narrow memory scope");
  const std::uint32_t now = ++first.run.time;
  for (const BuiltinCall& call : calls) {
    for (const ir::Space space : {ir::Space::local, ir::Space::global}) {
      if ((flags & (space == ir::Space::local ? local_fence : global_fence)) == 0) continue;
      Accessor& accessor = call.item.accessor(space);
      accessor.sub_group_barrier = now;
      if (is_whole_group) accessor.group_barrier = now;
    }
  }
}

// Combines values in an unspecified order.
class Reduction {
 public:
  Reduction(std::string_view name, ir::Type type, const FloatRules& rules)
      : operation_(name.substr(name.rfind('_') + 1)),
        is_logical_(contains(name, "logical")),
        type_(type),
        rules_(rules) {}

  void add(const Value& value) {
    is_open_ |= !value.is_exact();
    if (is_open_) return;
    if (type_.kind == ir::Kind::floating) {
      add_float(value);
    } else {
      add_integer(number_in(value, type_));
    }
  }

  Value result() const {
    if (is_open_ || (is_logical_ && total_ && total_->scalar.bits != 0)) return Value::any();
    const Value value = total_ ? *total_ : identity();
    if (type_.kind != ir::Kind::floating || !value.is_exact()) return value;
    if (real_of(value.scalar.bits, type_) != 0 || !has_negative_zero_) return value;
    return merged({}, {{.bits = sign_bit()}}, type_);
  }

 private:
  std::uint64_t sign_bit() const { return 1ULL << (8 * type_.bytes - 1); }

  Value identity() const {
    const bool is_min = operation_ == "min", is_max = operation_ == "max";
    if (type_.kind == ir::Kind::floating) {
      if (!is_min && !is_max) return operation_ == "add" ? Value{} : Value::any();
      const std::uint64_t infinity = type_.bytes == 2   ? 0x7c00
                                     : type_.bytes == 4 ? 0x7f800000
                                                        : 0x7ffULL << 52;
      return {{.bits = infinity | (is_max ? sign_bit() : 0)}};
    }
    const WideInteger least = type_.kind == ir::Kind::signed_integer ? sign_bit() : 0;
    if (is_min || is_max) return integer_value(is_min ? least - 1 : least, type_);
    if (operation_ == "and") return is_logical_ ? Value::any() : integer_value(-1, type_);
    return integer_value(operation_ == "mul" ? 1 : 0, type_);
  }

  void add_integer(WideInteger b) {
    if (is_logical_) b = b != 0 ? 1 : 0;
    const WideInteger a = total_ ? number_in(*total_, type_) : 0;
    const bool is_signed = type_.kind == ir::Kind::signed_integer;
    WideInteger next = b;
    if (operation_ == "add") {
      next = a + b;
      (b < 0 ? negative_sum_ : positive_sum_) += b;
      is_open_ = is_signed && !(fits(negative_sum_, type_) && fits(positive_sum_, type_));
    } else if (total_ && operation_ == "mul") {
      next = is_signed ? a * b
                       : WideInteger{static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b)};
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

  // A sum is fixed if no order rounds: all terms are multiples of one power of two, and the sum of
  // their magnitudes fits in the significand.
  void add_float(const Value& value) {
    const int digits = type_.bytes == 2 ? 11 : type_.bytes == 4 ? 24 : 53;
    const int least_exponent = type_.bytes == 2 ? -14 : type_.bytes == 4 ? -126 : -1022;
    const double b = real_of(value.scalar.bits, type_);
    has_negative_zero_ |= b == 0 && std::signbit(b);
    is_open_ = std::isnan(b) || (b != 0 && std::ilogb(b) < least_exponent) || rules_.unsafe ||
               rules_.no_signed_zeros || (rules_.finite_only && std::isinf(b));
    if (is_open_) return;
    if (operation_ == "min" || operation_ == "max") {
      if (!total_ || (b < real_of(total_->scalar.bits, type_)) == (operation_ == "min")) {
        total_ = value;
      }
      return;
    }
    is_open_ = operation_ != "add" || std::isinf(b) || value.scalar.unrounded != 0;
    if (is_open_) return;
    if (b != 0) {
      const int exponent = std::ilogb(b) - 52;
      const auto significand = static_cast<std::uint64_t>(std::ldexp(std::fabs(b), -exponent));
      unit_exponent_ = std::min(unit_exponent_, exponent + std::countr_zero(significand));
      magnitudes_ += std::fabs(b);
      const int top = std::ilogb(magnitudes_);
      is_open_ = unit_exponent_ < least_exponent || top >= unit_exponent_ + digits ||
                 top > 1 - least_exponent;
    }
    total_ = total_ ? binary_result(ir::Op::add, *total_, value, type_, rules_) : value;
  }

  std::string_view operation_;
  bool is_logical_;
  ir::Type type_;
  const FloatRules& rules_;
  std::optional<Value> total_;
  bool is_open_ = false, has_negative_zero_ = false;
  WideInteger negative_sum_ = 0, positive_sum_ = 0;
  double magnitudes_ = 0;
  int unit_exponent_ = 2000;
};

void reduce_or_scan(Calls calls) {
  const BuiltinCall& first = calls[0];
  if (first.instruction.type.lanes != 1) first.refuse();
  const bool is_scan = contains(first.name, "_scan_");
  const bool is_exclusive = contains(first.name, "exclusive");
  Reduction reduction(first.name, first.instruction.type, first.run.executable.rules);
  for (const BuiltinCall& call : calls) {
    if (is_exclusive) call.give(reduction.result());
    reduction.add(call.value(0));
    if (is_scan && !is_exclusive) call.give(reduction.result());
  }
  for (const BuiltinCall& call : is_scan ? Calls() : calls) call.give(reduction.result());
}

// True is any value but zero, so it can decide a branch but has no fixed bits.
void vote(Calls calls, bool needs_all) {
  Value answer = needs_all ? Value::nonzero() : Value{};
  for (const BuiltinCall& call : calls) {
    const Value& predicate = call.value(0);
    if (!predicate.is_exact() && !predicate.is_nonzero) {
      answer = Value::any();
    } else if ((predicate.is_nonzero || predicate.scalar.bits != 0) != needs_all) {
      answer = needs_all ? Value{} : Value::nonzero();
      break;
    }
  }
  for (const BuiltinCall& call : calls) call.give(answer);
}

// The work-item whose value this one receives. It may lie outside the group.
std::optional<WideInteger> source_of(const BuiltinCall& call, WideInteger own) {
  const std::string& name = call.name;
  if (name == "work_group_broadcast") {
    Sizes id{};
    for (std::size_t i = 1; i < call.count(); ++i) {
      if (call.number(i) >= call.run.group.size.at(i - 1))
        undefined("a broadcast from outside the group");
      id.at(i - 1) = static_cast<std::uint64_t>(call.number(i));
    }
    if (call.count() <= call.run.plan.global.size()) return -1;
    return linear_index(call.run.group.size, id);
  }
  if (name == "sub_group_broadcast_first") return 0;
  if (name.ends_with("_broadcast") || name.ends_with("_shuffle")) return call.number(1);
  if (name.ends_with("_shuffle_xor")) return own ^ call.number(1);
  if (name == "sub_group_shuffle_up") return own - call.number(1);
  if (name == "sub_group_shuffle_down") return own + call.number(1);
  return {};
}

}  // namespace

void call_collective(Calls calls) {
  const BuiltinCall& first = calls[0];
  const std::string& name = first.name;
  const BuiltinCategory category = first.builtin.properties->category;
  first.run.budget.spend(4 * calls.size());
  if (category == BuiltinCategory::synchronisation) {
    pass_barrier(calls);
  } else if (category == BuiltinCategory::async_copy) {
    call_async_copy(calls);
  } else if (name.ends_with("_all") || name.ends_with("_any")) {
    vote(calls, name.ends_with("_all"));
  } else if (name == "sub_group_elect") {
    for (const BuiltinCall& call : calls) call.give(&call == &first ? Value::nonzero() : Value{});
  } else if ((contains(name, "_reduce_") || contains(name, "_scan_")) && first.count() == 1) {
    reduce_or_scan(calls);
  } else if (contains(name, "_block_")) {
    first.refuse();
  } else {
    if (name.ends_with("_broadcast")) require_uniform(calls, 1);
    for (const BuiltinCall& call : calls) {
      const std::optional<WideInteger> source = source_of(call, &call - &first);
      if (source && *source >= 0 && *source < std::ssize(calls)) {
        std::copy_n(calls[static_cast<std::size_t>(*source)].lanes(0), call.instruction.type.lanes,
                    call.result());
      } else {
        call.give(Value::any());
      }
    }
  }
}

}  // namespace clstress::reference
